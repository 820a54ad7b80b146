"""The end of a party: who won, the podium and the highlights."""

from collections.abc import Iterator, Mapping
from itertools import islice

from django.template.defaultfilters import pluralize
from django.utils.safestring import SafeString

from tables.party.rules import scores
from tables.party.rules.scores import Standings
from tables.party.rules.state import Party, Podium
from tables.party.screens import wording
from tables.rules.hand import PERFECT, Variant
from tables.rules.seating.state import Seating
from tables.rules.values import SeatId
from tables.screens import seats, words
from tables.screens.fragments import Fragment, fragment, joined, printed


def headline(party: Party, podium: Podium, me: SeatId | None) -> Fragment:
    ranks = scores.places_of(podium.standings.scores)
    winners = [party.seating.who(seat) for seat, place in ranks.items() if place == 1]
    text = words.say(winners[0], me, "[win|wins] the night")
    if winners[1:]:
        text = words.fill("{} share the night", words.names(winners, me, "You"))
    time = f"It’s {wording.time_of(party.finish)}" if party.finish and podium.on_time else ""
    own = _own_result(podium.standings, ranks, me)
    return fragment("party/headline", text=text, time=time, own=own)


def places(standings: Standings, seating: Seating, me: SeatId | None, most: int) -> Fragment:
    """The first so many, and the reader's own."""
    ranks = scores.places_of(standings.scores)
    shown = list(islice(ranks, most))
    if me in ranks and me not in shown:
        shown.append(me)
    entries = (
        fragment(
            "party/place",
            place=printed(ranks[seat]),
            won=ranks[seat] == 1,
            mine=seat == me,
            face=seats.face(seating.who(seat)),
            name=seats.name(seating.who(seat)),
            total=printed(standings.scores[seat].total),
        )
        for seat in shown
    )
    return fragment("party/places", places=joined(entries))


def highlights(standings: Standings, seating: Seating, variant: Variant) -> Fragment:
    cards = []
    for title, figures, unit in _contests(standings, variant):
        if (most := max(figures.values())) > 0:
            people = [seating.who(seat) for seat, figure in figures.items() if figure == most]
            cards.append(
                fragment(
                    "party/highlight",
                    title=title,
                    figure=printed(most),
                    unit=unit + pluralize(most),
                    face=seats.face(people[0]),
                    names=words.names(people, None),
                )
            )
    return fragment("party/highlights", cards=joined(cards))


def onlookers(standings: Standings, seating: Seating, after: int, most: int) -> SafeString:
    """The faces of those who are not named."""
    others = islice(scores.places_of(standings.scores), after, after + most)
    return SafeString("".join(seats.face(seating.who(seat)) for seat in others))


def _own_result(standings: Standings, ranks: Mapping[SeatId, int], me: SeatId | None) -> str:
    """Most of a large party are too far down the list to see themselves in it."""
    if me is None or ranks.get(me, 1) == 1:
        return ""
    total = standings.scores[me].total
    text = "You came <b>{}</b> of {}, with {} point{}."
    return words.fill(text, wording.ordinal(ranks[me]), len(ranks), total, pluralize(total))


def _contests(
    standings: Standings, variant: Variant
) -> Iterator[tuple[str, Mapping[SeatId, int], str]]:
    everyone, half = standings.scores, standings.rounds // 2
    perfect = {seat: score.hands.count(PERFECT) for seat, score in everyone.items()}
    yield f"Most {wording.perfect(variant)}s", perfect, "hand"
    halfway = scores.places(
        {seat: it.start + sum(filter(None, it.hands[:half])) for seat, it in everyone.items()}
    )
    climbs = {seat: halfway[seat] - place for seat, place in scores.places_of(everyone).items()}
    yield "Best comeback", climbs, "place"
    yield "Best last round", {seat: score.gained for seat, score in everyone.items()}, "point"
