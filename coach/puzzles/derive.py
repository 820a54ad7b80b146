"""Derives the pool from the solver. `python -m coach.puzzles.derive` prints it.

It uses only exact fractions and SHA-256, so every machine derives the same list.
"""

import hashlib
import sys
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement, product

from coach.bots import casual
from coach.puzzles.pool import A_DAY, DAYS, Puzzle
from coach.solver.goals import best_play, own_score, win_against
from coach.solver.trays import keeps, rolls
from tables.rules.hand import DICE, NO_QUALI, Hand, Variant, missing, reach
from tables.rules.moves import Contest, Terms
from tables.rules.seating.state import COLOURS, Who
from tables.rules.values import Faces, SeatId, Value

VARIANT = Variant.ONE_FOUR
BEATS = (None, *range(13, 24))
# Every wrong keep must be at least this much worse than the best, in Win or in Average.
CLEAR_WIN, CLEAR_POINTS = Fraction(2, 100), Fraction(3, 10)
# A hand that is all but lost, or all but won, is not worth thinking about.
LEAST_WIN, MOST_WIN, LEAST_AVERAGE = Fraction(15, 100), Fraction(92, 100), 10
EASIEST, HARDEST = 700, 2100
# For each theme: how surprising it is (which adds to difficulty), and its most puzzles.
THEMES = {
    "bank": (3, 250),
    "tie": (4, 180),
    "wait": (4, 220),
    "five": (5, 280),
    "settle": (4, 380),
    "win": (1, 200),
    "hunt": (3, 240),
    "qualify": (0, 350),
    "reroll": (1, DAYS * A_DAY),
}
_ROLLING_LAST = Contest(ante=1, pot=2, players=2, still_to_roll=0, tied=False)


class Candidate(Value, frozen=True):
    puzzle: Puzzle
    hardness: Fraction


def derive() -> list[Puzzle]:
    """Returns the pool in day order, with each day's puzzles easiest first."""
    found = (_candidate(*position) for position in _positions())
    chosen = _choose_varied(sorted(filter(None, found), key=lambda it: _hash(it.puzzle, "choose")))
    chosen.sort(key=lambda it: it.hardness)
    rated = [
        it.puzzle.but(difficulty=EASIEST + (HARDEST - EASIEST) * place // len(chosen))
        for place, it in enumerate(chosen)
    ]
    levels = [rated[level * DAYS : (level + 1) * DAYS] for level in range(A_DAY)]
    for level in levels:
        level.sort(key=lambda puzzle: _hash(puzzle, "deal"))
    return [puzzle for _ in range(DAYS) for puzzle in _deal_a_day(levels)]


def casual_keep(kept: Faces, roll: Faces, beat: int | None) -> Faces:
    played_for = _ROLLING_LAST if beat else None
    terms = Terms(1, Who(SeatId(1), "", COLOURS[0]), beat or NO_QUALI, played_for=played_for)
    return tuple(sorted(casual(Hand(VARIANT, (kept,), roll), terms)))


def _positions() -> Iterator[tuple[Faces, Faces, int | None]]:
    """Yields each position with a plausible tray and at least two dice to choose from."""
    for qualifiers, count in product(((), (1,), (4,), (1, 4)), range(DICE - 1)):
        for scoring in combinations_with_replacement((3, 4, 5, 6), count):
            kept = tuple(sorted(qualifiers + scoring))
            is_sensible = sum(face < 5 for face in scoring) <= 1 and len(kept) <= DICE - 2
            if is_sensible and (4 in qualifiers or 4 not in scoring):
                yield from product([kept], rolls(DICE - len(kept)), BEATS)


@cache
def _worth(kept: Faces, beat: int | None) -> Fraction:
    return best_play(VARIANT, beat).expected(win_against(beat) if beat else own_score, kept)


def _candidate(kept: Faces, roll: Faces, beat: int | None) -> Candidate | None:
    worths = {keep: _worth(tuple(sorted(kept + keep)), beat) for keep in keeps(roll)}
    top = max(worths.values())
    best = tuple(sorted(keep for keep, worth in worths.items() if worth == top))
    wrong = [worth for worth in worths.values() if worth < top]
    matters = (LEAST_WIN <= top <= MOST_WIN or top == 1) if beat else top >= LEAST_AVERAGE
    if not (wrong and matters):
        return None
    margin = (top - max(wrong)) / (CLEAR_WIN if beat else CLEAR_POINTS)
    # Several right keeps make guessing too easy. Two are allowed if both are a certain win.
    if margin < 1 or len(best) > (2 if beat and top == 1 else 1):
        return None
    theme = _theme(kept, roll, beat, max(best, key=len))
    if theme is None:
        return None
    habits = _tempting_keeps(kept, roll)
    misled = sum(keep not in best for keep in habits)
    fools_the_bot = casual_keep(kept, roll, beat) not in best
    if not (misled or fools_the_bot):
        return None
    depends_on_target = best_play(VARIANT, None).best(kept, roll) not in best
    surprise = THEMES[theme][0] + 3 * fools_the_bot + depends_on_target
    puzzle = Puzzle(kept, roll, beat, best, theme, 0)
    # Without some noise, a puzzle's place in the Daily would reveal its theme.
    noise = Fraction(_hash(puzzle, "blur")[0], 96)
    return Candidate(puzzle, surprise + Fraction(2 * misled, len(habits)) + 2 / margin + noise)


def _tempting_keeps(kept: Faces, roll: Faces) -> list[Faces]:
    """Tempting keeps: qualifiers plus all dice of at least 4, 5 or 6, and the roll if it scores."""
    taken = tuple(face for face in missing(kept, VARIANT) if face in roll)
    others = _without(roll, taken)
    found = [taken + tuple(face for face in others if face >= least) for least in (4, 5, 6)]
    if reach(kept + roll, VARIANT):
        found.append(roll)
    return [tuple(sorted(keep or roll[-1:])) for keep in found]


def _theme(kept: Faces, roll: Faces, beat: int | None, best: Faces) -> str | None:
    """None for a position that has nothing to teach."""
    needed, still_needed = missing(kept, VARIANT), missing(kept + best, VARIANT)
    taken, thrown = _without(needed, still_needed), _without(roll, best)
    scoring, score_if_all_kept = _without(best, taken), reach(kept + roll, VARIANT)
    is_forced = len(best) == 1
    if beat and score_if_all_kept > beat:
        return "win"
    if score_if_all_kept == beat and (best == roll or len(roll) <= 3):
        return "tie"
    if set(still_needed) & set(thrown):
        return "wait"
    if still_needed and scoring and not is_forced:
        return "hunt" if 6 in thrown else "bank"
    if taken and not scoring and max(thrown, default=0) >= 5 and still_needed:
        return "qualify"
    if still_needed:
        return "hunt" if max(thrown) >= 5 else None
    if 5 in thrown:
        return "five"
    if scoring and min(scoring) < 6 and not is_forced:
        return "settle"
    return "reroll" if thrown else None


def _choose_varied(candidates: list[Candidate]) -> list[Candidate]:
    """Fills the pool theme by theme, rarest first. The last theme takes the remaining places."""
    chosen: list[Candidate] = []
    seen: Counter[object] = Counter()
    for theme, (_, most) in THEMES.items():
        room = min(len(chosen) + most, DAYS * A_DAY)
        themed = [candidate for candidate in candidates if candidate.puzzle.theme == theme]
        # Prefer answers of several dice, or "keep one die" would solve most of the pool.
        for candidate in sorted(themed, key=lambda candidate: len(candidate.puzzle.best[0]) == 1):
            limits = _similarity_limits(candidate.puzzle)
            if len(chosen) < room and all(seen[similarity] < limit for similarity, limit in limits):
                seen.update(similarity for similarity, _ in limits)
                chosen.append(candidate)
    return chosen


def _similarity_limits(puzzle: Puzzle) -> list[tuple[object, int]]:
    """Returns (key, limit) pairs: at most `limit` puzzles in the pool may share each key."""
    kept, best, beat = puzzle.kept, puzzle.best, puzzle.beat
    tempting = tuple(face for face in puzzle.roll if face not in (2, 3))
    return [
        (("the same dice", kept, puzzle.roll, best), 1),
        (("the same but for 2s and 3s", kept, tempting, best, beat), 1),
        (("the same but for those and the score", kept, tempting, best), 3),
        (("the same lesson", puzzle.theme, kept, best, beat), 8),
        # A lone 6 answers most hard positions, so it is capped to stop players relying on it.
        (("the same answer", puzzle.theme, best), 70 if best == ((6,),) else DAYS),
    ]


def _deal_a_day(levels: list[list[Puzzle]]) -> list[Puzzle]:
    """Pops a puzzle from each level: of its next 12, the one whose theme the day has used least."""
    day: list[Puzzle] = []
    for level in levels:
        themes = Counter(puzzle.theme for puzzle in day)
        day.append(min(level[:12], key=lambda puzzle: themes[puzzle.theme]))
        level.remove(day[-1])
    return day


def _without(dice: Faces, removed: Faces) -> Faces:
    return tuple((Counter(dice) - Counter(removed)).elements())


def _hash(puzzle: Puzzle, purpose: str) -> bytes:
    return hashlib.sha256(f"{purpose} {puzzle.id}".encode()).digest()


if __name__ == "__main__":
    sys.stdout.writelines(f"{puzzle.line}\n" for puzzle in derive())
