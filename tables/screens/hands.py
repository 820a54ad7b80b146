"""A hand on the felt, in any game: its dice, its tray and the button that plays it."""

from django.utils.safestring import SafeString

from tables.language.current import gettext as _
from tables.language.current import per_language
from tables.rules.hand import DICE, Hand
from tables.rules.moves import Call, Keep, Roll
from tables.rules.values import Face, Faces, SeatId, Seconds, Value
from tables.screens.fragments import Fragment, as_json, drawing_cache, fragment, joined

LAST_DIE_SHOWS: Seconds = 0.8


class Slot(Value, frozen=True):
    """A place in the tray. A socket `needs` a qualifier, and any other die on it is spare."""

    needs: Face | None = None
    face: Face | None = None
    just_kept: bool = False

    @property
    def spare(self) -> bool:
        return self.needs is not None and self.face not in (None, self.needs)


def slots(hand: Hand) -> tuple[Slot, ...]:
    sockets = hand.variant.qualifiers
    tray = [Slot(needs) for needs in sockets] + [Slot()] * (DICE - len(sockets))
    latest = len(hand.kept) - len(hand.keeps[-1]) if hand.keeps else 0
    # The first die of each qualifier takes its socket. Others take one only if the slots are full.
    fitted = {hand.kept.index(face): at for at, face in enumerate(sockets) if face in hand.kept}
    empty = [at for at in range(len(sockets)) if at not in fitted.values()]
    free = [*range(len(sockets), DICE), *empty]
    for order, face in enumerate(hand.kept):
        place = fitted[order] if order in fitted else free.pop(0)
        tray[place] = Slot(tray[place].needs, face, just_kept=order >= latest)
    return tuple(tray)


# Cached, because a finished hand is redrawn for the rest of its round.
@per_language(4096)
def tray(hand: Hand, colour: str, style: str = "") -> Fragment:
    dice, kept = joined(map(_slot, slots(hand))), _spaced(hand.kept)
    return fragment("components/dice#tray", slots=dice, kept=kept, colour=colour, style=style)


@drawing_cache
def dice(hand: Hand, colour: str, *, mine: bool) -> Fragment:
    """The player's own dice are buttons. A lone last die comes selected."""
    return fragment(
        "components/dice",
        dice=joined([_die(face, mine, len(hand.roll) == 1) for face in hand.roll]),
        faces=_spaced(hand.roll),
        covered=hand.covered,
        unrolled=None if hand.step else range(DICE),
        colour=colour,
        mine=mine,
    )


def action(hand: Hand, round_id: int, seat: SeatId) -> Fragment:
    stamp = (round_id, seat, hand.step)
    if hand.covered:
        return fragment(
            "components/actions#call", top=Call(*stamp, "top"), bottom=Call(*stamp, "bottom")
        )
    if not hand.roll:
        return fragment("components/actions#roll", roll=as_json(Roll(*stamp)))
    lone = hand.loose == 1 and LAST_DIE_SHOWS
    return fragment(
        "components/actions#keep",
        keep=as_json(Keep(*stamp, ())),
        labels=_keep_labels(hand.loose),
        label=_keep_label(1 if lone else 0, hand.loose),
        lone=lone,
    )


def instruction(hand: Hand) -> str:
    if hand.covered:
        return _("Call its top or its bottom.")
    if not hand.roll:
        first, second = hand.variant.qualifiers
        return _("You need a {first} and a {second}.").format(first=first, second=second)
    return _("The last die is kept for you.") if hand.loose == 1 else _("Pick the dice to keep.")


@per_language()
def _slot(slot: Slot) -> Fragment:
    return fragment("components/dice#slot", slot=slot)


@per_language()
def _die(face: Face, mine: bool, selected: bool) -> Fragment:
    return fragment("components/dice#die", face=face, mine=mine, selected=selected)


def _spaced(faces: Faces) -> SafeString:
    return SafeString(" ".join(map(str, faces)))


@per_language()
def _keep_labels(loose: int) -> SafeString:
    return as_json([_keep_label(selected, loose) for selected in range(loose + 1)])


def _keep_label(selected: int, loose: int) -> str:
    if not selected:
        return _("Keep 1 or more")
    # Translators: The main button, with numbers of dice. It must fit in about 22 letters.
    text = _("Keep {kept} · roll {rolled}") if selected < loose else _("Keep {kept} · finish")
    return text.format(kept=selected, rolled=loose - selected)
