"""A hand on the felt, in any game: its dice, its tray and the button that plays it."""

from functools import cache

from django.utils.safestring import SafeString

from tables.rules.hand import DICE, Hand
from tables.rules.moves import Call, Keep, Roll
from tables.rules.values import Face, Faces, SeatId, Value
from tables.screens.fragments import Fragment, fragment, joined, printed


class Slot(Value, frozen=True):
    """A place in the tray. A socket `needs` a qualifier, and any other die on it is spare."""

    needs: Face | None = None
    face: Face | None = None
    just_kept: bool = False

    @property
    def spare(self) -> bool:
        return self.needs is not None and self.face not in (None, self.needs)


def slots(hand: Hand) -> tuple[Slot, ...]:
    tray = [Slot(needs) for needs in hand.variant.qualifiers]
    tray += [Slot()] * (DICE - len(tray))
    latest = len(hand.kept) - len(hand.keeps[-1]) if hand.keeps else 0
    # The first of each qualifier is placed first, so that no spare die takes its socket.
    first = {hand.kept.index(face) for face in hand.variant.qualifiers if face in hand.kept}
    for order, face in sorted(enumerate(hand.kept), key=lambda die: die[0] not in first):
        free = [place for place, slot in enumerate(tray) if slot.face is None]
        place = min(free, key=lambda p: (tray[p].needs != face, tray[p].needs is not None))
        tray[place] = tray[place].but(face=face, just_kept=order >= latest)
    return tuple(tray)


def tray(hand: Hand, colour: str, style: str = "") -> Fragment:
    dice, kept = joined(map(_slot, slots(hand))), _spaced(hand.kept)
    return fragment("components/tray", slots=dice, kept=kept, colour=colour, style=style)


def dice(hand: Hand, colour: str, *, mine: bool) -> Fragment:
    """The player's own dice are buttons. A lone last die comes selected."""
    return fragment(
        "components/dice",
        dice=joined([_die(face, mine, len(hand.roll) == 1) for face in hand.roll]),
        faces=_spaced(hand.roll),
        covered=hand.covered,
        unrolled=range(0 if hand.step else DICE),
        colour=colour,
        mine=mine,
    )


def action(hand: Hand, round_id: int, seat: SeatId) -> Fragment:
    stamp = (round_id, seat, hand.step)
    if hand.covered:
        return fragment("components/call", top=Call(*stamp, "top"), bottom=Call(*stamp, "bottom"))
    if not hand.roll:
        return fragment("components/roll", roll=Roll(*stamp), dice=DICE)
    labels = tuple(_keep_label(count, hand.loose) for count in range(hand.loose + 1))
    return fragment("components/keep", keep=Keep(*stamp, ()), labels=labels, lone=hand.loose == 1)


def instruction(hand: Hand) -> str:
    if hand.covered:
        return "Call its top or its bottom."
    if not hand.roll:
        return "You need a {} and a {}.".format(*hand.variant.qualifiers)
    return "Keep the last die." if hand.loose == 1 else "Pick the dice to keep."


@cache
def _slot(slot: Slot) -> Fragment:
    return fragment("components/slot", slot=slot)


@cache
def _die(face: Face, mine: bool, selected: bool) -> Fragment:
    return fragment("components/die", face=face, mine=mine, selected=selected)


def _spaced(faces: Faces) -> SafeString:
    return printed(" ".join(map(str, faces)))


def _keep_label(selected: int, loose: int) -> str:
    if not selected:
        return "Keep 1 or more"
    return f"Keep {selected} · " + (f"roll {loose - selected}" if selected < loose else "finish")
