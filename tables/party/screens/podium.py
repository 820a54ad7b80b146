"""The end of a party: who won, the podium and the highlights."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice

from django.utils.safestring import SafeString
from django.utils.translation import npgettext

from tables.language import formats, naming
from tables.language.current import gettext as _
from tables.language.current import ngettext
from tables.party.rules import scores
from tables.party.rules.scores import Standings
from tables.party.rules.state import Party, Podium, Reveal
from tables.party.screens import wording
from tables.rules.hand import PERFECT, Variant
from tables.rules.seating.state import Seating
from tables.rules.values import SeatId
from tables.screens import seats, words
from tables.screens.fragments import Fragment, Screen, fragment, joined, printed
from tables.standouts import Standout

# How many places a shared text lists.
_PLACES_IN_SHARED_TEXT = 10


def ceremony(party: Party, phase: Reveal | Podium, me: SeatId | None, most: int) -> Screen:
    """The headline and the podium, showing only the places revealed so far."""
    standings, revealed = phase.standings, phase.place if isinstance(phase, Reveal) else 1
    assert revealed, "the greeting has a screen of its own"
    ranks = scores.places_of(standings.scores)
    people = [party.seating.who(seat) for seat, place in ranks.items() if place == revealed]
    headline = fragment(
        "party/headline",
        text=wording.placed(people, revealed, me),
        greeting=wording.greeting(party.finish) if party.finish and phase.greeted else "",
        own=_own_result(standings, ranks, me) if revealed == 1 else "",
    )
    return {"result": headline, "players": places(standings, party.seating, me, most, revealed)}


def places(
    standings: Standings, seating: Seating, me: SeatId | None, most: int, revealed: int = 1
) -> Fragment:
    """The first `most` places, and the viewer's own.

    Until first place is `revealed`, the higher steps are empty. Players off the podium are hidden
    too, or the winner could be deduced by elimination.
    """
    ranks = scores.places_of(standings.scores)
    shown = list(islice(ranks, most))
    if me in ranks and me not in shown:
        shown.append(me)
    if revealed > 1:
        shown = [seat for seat in shown if revealed <= ranks[seat] <= scores.PODIUM_PLACES]
    empty = (fragment("party/empty_step", place=place) for place in range(1, revealed))
    entries = (
        fragment(
            "party/place",
            place=printed(ranks[seat]),
            won=ranks[seat] == 1,
            rises=ranks[seat] == revealed,
            mine=seat == me,
            face=seats.face(seating.who(seat)),
            name=seats.name(seating.who(seat)),
            total=printed(standings.scores[seat].total),
        )
        for seat in shown
    )
    return fragment("party/podium#places", places=joined([*empty, *entries]), won=revealed == 1)


def as_text(party: Party, podium: Podium) -> str:
    """For a group chat. It leaves out the party's code, which would let any reader in."""
    everyone = podium.standings.scores
    lines = [_("Midnight, the dice game of 1·4·24: a party of {count}").format(count=len(everyone))]
    if party.finish and party.finish.new_year and podium.greeted:
        lines.insert(0, wording.cheer(party.finish))
    for seat, place in islice(scores.places_of(everyone).items(), _PLACES_IN_SHARED_TEXT):
        name, points = naming.label(party.seating.who(seat)), words.points(everyone[seat].total)
        lines.append(f"{words.medal(place)} {name} {points}")
    return "\n".join(lines)


def highlights(
    standings: Standings, seating: Seating, variant: Variant, judged: SafeString | Fragment
) -> Fragment:
    """`judged` is the cards for who played best and was luckiest, or a placeholder for them."""
    found = []
    for title, figures, unit in _highlight_figures(standings, variant):
        if (most := max(figures.values())) > 0:
            best = tuple(seat for seat, figure in figures.items() if figure == most)
            found.append(Standout(title, str(most), unit(most), best))
    return fragment(
        "party/podium#highlights", judged=judged, cards=cards(found, standings, seating)
    )


def awaited(source: str) -> Fragment:
    """The page fetches those cards, because judging a party takes too long for a move."""
    return fragment("party/podium#awaited", source=printed(source))


def cards(standouts: Iterable[Standout], standings: Standings, seating: Seating) -> SafeString:
    return joined(
        fragment(
            "party/podium#highlight",
            title=standout.title,
            figure=printed(standout.figure),
            unit=standout.unit,
            face=seats.face(people[0]),
            names=words.names(people),
        )
        for standout in standouts
        if (people := [seating.who(seat) for seat in standout.seats if seat in standings.scores])
    )


def onlookers(standings: Standings, seating: Seating, after: int, most: int) -> SafeString:
    """The faces of up to `most` players who rank below the first `after`."""
    others = islice(scores.places_of(standings.scores), after, after + most)
    return SafeString("".join(seats.face(seating.who(seat)) for seat in others))


def _own_result(standings: Standings, ranks: Mapping[SeatId, int], me: SeatId | None) -> str:
    """The viewer's own result, because most players at a large party rank too low to be listed."""
    if me is None or ranks.get(me, 1) == 1:
        return ""
    total = standings.scores[me].total
    text = ngettext(
        "You came <b>{place}</b> of {players}, with {count} point.",
        "You came <b>{place}</b> of {players}, with {count} points.",
        total,
    )
    return words.fill(text, place=formats.ordinal(ranks[me]), players=len(ranks), count=total)


def _highlight_figures(
    standings: Standings, variant: Variant
) -> Iterator[tuple[str, Mapping[SeatId, int], Callable[[int], str]]]:
    everyone, half = standings.scores, standings.rounds // 2
    # Translators: {hand} is the name of the perfect hand, such as 1·4·24.
    title = _("Most {hand}s").format(hand=formats.left_to_right(variant.perfect_hand))
    perfect = {seat: score.hands.count(PERFECT) for seat, score in everyone.items()}
    yield title, perfect, lambda count: npgettext("under a number", "hand", "hands", count)
    halfway = scores.places(
        {seat: it.start + sum(filter(None, it.hands[:half])) for seat, it in everyone.items()}
    )
    climbs = {seat: halfway[seat] - place for seat, place in scores.places_of(everyone).items()}
    yield (
        _("Best comeback"),
        climbs,
        lambda count: npgettext("under a number", "place", "places", count),
    )
    gains = {seat: score.gained for seat, score in everyone.items()}
    yield (
        _("Best last round"),
        gains,
        lambda count: npgettext("under a number", "point", "points", count),
    )
