"""A season's records. People who tie share a record."""

from collections import Counter

from clubs.season.tally import Tally
from tables.friends.recap.highlights import Highlight
from tables.language import formats
from tables.language.current import gettext as _
from tables.language.current import ngettext


def records(tally: Tally) -> list[Highlight]:
    """Omits any record that nobody holds."""
    pots, best_nights, perfect_hands, streak, best_streaks = (Counter[int]() for _each in range(5))
    for night in tally.nights:
        for person, net in night.nets.items():
            best_nights[person] = max(best_nights[person], net)
        for finish in (finish for game in night.games for finish in game.finishes):
            person = finish.person
            pots[person] = max(pots[person], finish.largest_pot)
            perfect_hands[person] += finish.perfect_hands
            streak[person] = streak[person] + 1 if finish.won else 0
            if streak[person] > 1:
                best_streaks[person] = max(best_streaks[person], streak[person])
    held = []
    for title, figures, formatted, note in (
        (_("Largest pot"), pots, formats.number, _("Won in one round")),
        (_("Best night"), best_nights, formats.signed, _("Net at one sitting")),
        (
            _("Most 24s"),
            perfect_hands,
            formats.number,
            ngettext("Perfect hand", "Perfect hands", max(perfect_hands.values(), default=0)),
        ),
        (_("Longest run"), best_streaks, formats.number, _("Games won in a row")),
    ):
        if best := max(figures.values(), default=0):
            holders = tuple(tally.faces[it].who for it, figure in figures.items() if figure == best)
            held.append(Highlight(title, note, formatted(best), holders))
    return held
