"""Games to look back on, played by the rules alone or at a server."""

import csv
import io

from openpyxl import load_workbook

from tables.friends.recap.record import Record, standings_so_far
from tables.friends.rules.events import GameEnded, RoundPlayed
from tables.rules.hosting import EndGame
from tests.tables.friends.rules.harness import started


def played(names, *rounds, **options):
    """A table after these rounds, each of them the players' scores in the order of `names`."""
    table = started(names, **options)
    for scores in rounds:
        play_round(table, dict(zip(names.split(), scores, strict=True)))
    return table


def play_round(table, scores):
    if not table.in_round:
        table.next_round()
    round_id = table.state.round_id
    while table.in_round and table.state.round_id == round_id:
        table.score(scores[table.turn])


def record(table):
    """Of the table's first game, which the host ends if it is not over."""
    if not table.told(GameEnded):
        table.send(table.host, EndGame())
    standings = table.told(GameEnded)[0].standings
    return Record.of(table.state.options, table.told(RoundPlayed), standings, final=True)


def so_far(table):
    return standings_so_far(table.told(RoundPlayed), table.seating, table.state.options)


def read_csv(response):
    return list(csv.DictReader(io.StringIO(response.source.removeprefix("\ufeff"))))


def read_workbook(response):
    header, *rows = load_workbook(io.BytesIO(response.body)).active.values
    return [dict(zip(header, row, strict=True)) for row in rows]
