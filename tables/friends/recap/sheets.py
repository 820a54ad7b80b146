"""The rounds as rows: for a spreadsheet, and for a race's score sheet."""

from collections.abc import Iterator

from tables.friends.recap.record import PlayerRound, Record
from tables.language import naming
from tables.language.current import gettext as _
from tables.language.current import pgettext
from tables.rules.hand import DICE
from tables.spreadsheet import Cell


def rows(record: Record) -> Iterator[list[Cell]]:
    """One row per hand. A player's Chips column sums to their last Net."""
    faces = [
        _("First die"),
        _("Second die"),
        _("Third die"),
        _("Fourth die"),
        _("Fifth die"),
        _("Sixth die"),
    ]
    figures = [_("Total")] if record.race else [_("Pot"), _("Chips"), _("Net")]
    yield [_("Round"), _("Player"), *faces, _("Score"), _("Result"), *figures]
    for round_ in record.rounds:
        pushed = not record.race and not any(part.took_the_pot or part.shared for part in round_)
        for part in round_:
            dice = [*part.hand.kept, *[None] * part.hand.loose]
            after = [part.total] if record.race else [part.pot, part.change, part.total]
            yield [
                part.round,
                naming.bare_label(part.who),
                *dice,
                part.score,
                _result(part, pushed),
                *after,
            ]
    for who, chips in record.returned.items():
        yield [
            None,
            naming.bare_label(who),
            *[None] * DICE,
            None,
            _("Ante returned"),
            None,
            chips,
            record.totals[who],
        ]


def score_sheet(record: Record) -> dict[str, object]:
    totals = {who: record.totals[who] for who in record.top_players}
    scores = ({part.who: part.score for part in round_} for round_ in record.rounds)
    return {
        "people": list(totals),
        "rows": [[row.get(who) for who in totals] for row in scores],
        "totals": list(totals.values()),
        "best": record.standings.places[0].total,
        "target": record.options.target,
    }


def _result(part: PlayerRound, pushed: bool) -> str:
    results = {
        _("Won double"): part.took_the_pot and part.doubled,
        _("Won the roll-off"): part.took_the_pot and part.roll_off > 0,
        _("Won"): part.took_the_pot,
        pgettext("result of a hand", "Split"): part.shared,
        pgettext("has left the table", "Left"): part.lost == "left",
        _("Timed out"): part.lost == "away",
        # Translators: The hand could no longer reach the score to beat, so it ended early.
        _("Cooked"): part.hand.cooked,
        # Translators: The hand lacks a qualifier, and scores nothing.
        _("No quali"): part.no_quali,
        _("Unfinished"): part.score is None,
        # Translators: The pot stays for the next round.
        _("Carried over"): part.stays == "carry-over",
        # Translators: A tie after which everyone gets their ante back.
        _("Push"): pushed and not part.stays,
    }
    return next((result for result, applies in results.items() if applies), _("Scored"))
