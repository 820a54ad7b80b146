"""A season's records. Those who are level share one."""

from collections import Counter

from django.template.defaultfilters import pluralize

from clubs.season.tally import Tally
from tables.friends.recap.highlights import Highlight


def records(tally: Tally) -> list[Highlight]:
    """Only those that somebody holds."""
    pots, best_nights, perfect_hands, run, runs = (Counter[int]() for _ in range(5))
    for night in tally.nights:
        for person, net in night.nets.items():
            best_nights[person] = max(best_nights[person], net)
        for finish in (finish for game in night.games for finish in game.finishes):
            person = finish.person
            pots[person] = max(pots[person], finish.largest_pot)
            perfect_hands[person] += finish.perfect_hands
            run[person] = run[person] + 1 if finish.won else 0
            if run[person] > 1:
                runs[person] = max(runs[person], run[person])
    held = []
    for title, figures, shape, note in (
        ("Largest pot", pots, "{:,}", "Won in one round"),
        ("Best night", best_nights, "+{:,}", "Net at one sitting"),
        ("Most 24s", perfect_hands, "{:,}", "Perfect hand{s}"),
        ("Longest run", runs, "{:,}", "Games won in a row"),
    ):
        if best := max(figures.values(), default=0):
            holders = tuple(tally.faces[it].who for it, figure in figures.items() if figure == best)
            held.append(
                Highlight(title, note.format(s=pluralize(best)), shape.format(best), holders)
            )
    return held
