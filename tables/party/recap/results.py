"""A table's finished parties, as the platform's Result values."""

from collections.abc import Iterator

from django.db.models import Max

from tables.language.current import gettext as _
from tables.language.current import in_english
from tables.models import Event, Table
from tables.party.rules.messages import Abandoned, PartyEnded
from tables.party.rules.scores import places_of
from tables.party.rules.state import Party
from tables.party.screens.wording import rules_in_words
from tables.rules.hand import PERFECT
from tables.rules.results import Placing, Result
from tables.rules.seating.state import Seating
from tables.screens import terms
from tables.standouts import Standout, standouts
from tables.storage import codec


def endings(table: Table) -> Iterator[tuple[Event, PartyEnded]]:
    """Latest first."""
    rows = table.events.filter(kind=codec.kind_of(PartyEnded), version__lte=table.version)
    for row in rows.order_by("-version"):
        if isinstance(ended := codec.event_of(table.game, row), PartyEnded):
            yield row, ended


def standouts_of(table: Table, ending: Event) -> tuple[Standout, ...]:
    """For the party that this event ended."""
    kinds = [codec.kind_of(kind) for kind in (PartyEnded, Abandoned)]
    earlier = table.events.filter(kind__in=kinds, version__lt=ending.version)
    began = earlier.aggregate(version=Max("version", default=0))["version"] + 1
    return standouts(table, range(began, ending.version + 1))


def finished_parties(table: Table, party: Party) -> Iterator[Result]:
    for row, ended in endings(table):
        with in_english():
            stored_terms = terms.SEPARATOR.join((_("Party"), *rules_in_words(ended.options)))
        yield Result(
            number=ended.number,
            version=row.version,
            ended_at=row.created_at,
            terms=stored_terms,
            rounds=ended.standings.rounds,
            for_chips=False,
            placings=tuple(_placings(ended, party.seating)),
        )


def _placings(ended: PartyEnded, seating: Seating) -> Iterator[Placing]:
    scores = ended.standings.scores
    for seat, place in places_of(scores).items():
        who = seating.who(seat)
        yield Placing(
            who,
            None if who.bot else seating.owners[seat],
            scores[seat].total,
            won=place == 1,
            perfect_hands=scores[seat].hands.count(PERFECT),
            former_players=seating.former_owners(seat),
        )
