"""A season as the rows of a spreadsheet."""

from collections.abc import Iterator

from clubs.season.tally import Tally
from tables.spreadsheet import Cell


def rows(tally: Tally) -> Iterator[list[Cell]]:
    """One row per player per game. A player's Net column sums to their net for the season."""
    when = ["Night", "Game", "Year", "Month", "Day (UTC)"]
    yield [*when, "Rules", "Rounds", "Player", "Role", "Place", "Won", "Net", "Points"]
    for night_number, night in enumerate(tally.nights, 1):
        for number, game in enumerate(night.games, 1):
            about: list[Cell] = [night_number, number, *game.ended_at.timetuple()[:3]]
            about += game.terms, game.rounds
            for finish in game.finishes:
                face = tally.faces[finish.person]
                role = "Member" if face.is_member else "Bot" if face.who.bot else "Guest"
                figures = (finish.total, None) if game.for_chips else (None, finish.total)
                yield [*about, face.who.label, role, game.place(finish), int(finish.won), *figures]
