"""A season as the rows of a spreadsheet."""

from collections.abc import Iterator
from datetime import tzinfo

from clubs.season.people import SeasonPerson
from clubs.season.tally import Tally
from tables.language import naming
from tables.language.current import gettext as _
from tables.language.current import pgettext
from tables.screens import terms
from tables.spreadsheet import Cell, Kind


def rows(tally: Tally, kind: Kind, zone: tzinfo) -> Iterator[list[Cell]]:
    """One row per player per game. A player's Net column sums to their net for the season.

    As on the pages, a game has the date of its night, in the reader's time zone.
    """
    when = [
        # Translators: One evening of a club's games.
        _("Night"),
        pgettext("column: the number of a game", "Game"),
        *(["Year", "Month", f"Day ({zone})"] if kind == "csv" else [_("Date")]),
    ]
    yield [
        *when,
        _("Rules"),
        _("Rounds"),
        _("Player"),
        _("Role"),
        _("Place"),
        pgettext("column: whether they won", "Won"),
        # Translators: Chips won less chips paid in.
        _("Net"),
        _("Points"),
    ]
    people = {
        person: (naming.bare_label(face.who), _role(face)) for person, face in tally.faces.items()
    }
    for night_number, night in enumerate(tally.nights, 1):
        day = night.at.astimezone(zone).date()
        dated = (day.year, day.month, day.day) if kind == "csv" else (day,)
        for number, game in enumerate(night.games, 1):
            about: list[Cell] = [
                night_number,
                number,
                *dated,
                terms.translated(game.terms),
                game.rounds,
            ]
            for finish in game.finishes:
                figures = (finish.total, None) if game.for_chips else (None, finish.total)
                yield [
                    *about,
                    *people[finish.person],
                    game.place(finish),
                    int(finish.won),
                    *figures,
                ]


def _role(face: SeasonPerson) -> str:
    return _("Member") if face.is_member else _("Bot") if face.who.bot else _("Guest")
