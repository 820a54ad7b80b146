"""A table's finished games, as the platform's Result values."""

from collections import defaultdict
from collections.abc import Iterator

from tables.friends.recap.archive import Archive
from tables.friends.recap.record import PlayerRound, Record
from tables.friends.screens.settings import in_words
from tables.language.current import in_english
from tables.models import Table
from tables.rules.hand import PERFECT
from tables.rules.results import Placing, Result
from tables.rules.seating.state import Seating, Who
from tables.rules.values import PlayerId
from tables.screens import terms


def finished_games(row: Table, seating: Seating) -> Iterator[Result]:
    """Latest first. Games with no completed round are skipped."""
    archive = Archive(row, seating)
    round_id = len(archive.round_ids)
    while round_id:
        ids, ending = archive.rounds_with(round_id), archive.ending_of(round_id)
        if ending and (record := archive.game_with(round_id)[0]).rounds:
            with in_english():
                stored_terms = terms.SEPARATOR.join(in_words(record.options))
            yield Result(
                number=ids.start,
                version=ending.version,
                ended_at=ending.created_at,
                terms=stored_terms,
                rounds=len(record.rounds),
                for_chips=not record.race,
                placings=tuple(_placings(record, seating)),
            )
        round_id = ids.start - 1


def _placings(record: Record, seating: Seating) -> Iterator[Placing]:
    parts: defaultdict[Who, list[PlayerRound]] = defaultdict(list)
    for part in record.parts:
        parts[part.who].append(part)
    for who, total in record.totals.items():
        yield Placing(
            who,
            _player(seating, who),
            total,
            won=who.seat in record.standings.winners,
            largest_pot=max((part.pot for part in parts[who] if part.took_the_pot), default=0),
            perfect_hands=sum(part.score == PERFECT for part in parts[who]),
            former_players=seating.former_owners(who.seat),
        )


def _player(seating: Seating, who: Who) -> PlayerId | None:
    is_their_own = who.seat in seating.owners and not (who.bot or seating.is_guest(who.seat))
    return seating.owners[who.seat] if is_their_own else None
