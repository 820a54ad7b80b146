"""The solver against the tests' plain one, and what the first hint and later ones cost."""

import sys
import tracemalloc
from collections.abc import Callable
from statistics import median
from time import process_time

from coach.explain.reasons import reason
from coach.solver import goals
from coach.solver.ranking import advise
from coach.solver.trays import trays
from tables.rules.hand import Variant
from tests.coach.plain import Plain

VARIANT = Variant.ONE_FOUR
TO_BEAT = 20
# Six different faces make the most keeps, so this is the dearest hint.
ROLL = (1, 2, 3, 4, 5, 6)
REPEATS = 9


def forget_solutions() -> None:
    goals.best_play.cache_clear()
    goals.outlook_of_tray.cache_clear()


def forget_everything() -> None:
    forget_solutions()
    trays.cache_clear()


def solve() -> object:
    return goals.outlook((), VARIANT, TO_BEAT).worth


def solve_plainly() -> object:
    return Plain(VARIANT.qualifiers, TO_BEAT).after(()).win


def hint() -> object:
    return reason(advise((), ROLL, VARIANT, TO_BEAT))


def milliseconds(work: Callable[[], object], before: Callable[[], None] = lambda: None) -> float:
    times = []
    for _ in range(REPEATS):
        before()
        start = process_time()
        work()
        times.append(process_time() - start)
    return 1000 * median(times)


def first_hint_megabytes() -> tuple[float, float]:
    """What the first hint leaves in memory, and the most that it holds at once."""
    forget_everything()
    tracemalloc.start()
    hint()
    kept, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return kept / 1e6, peak / 1e6


def main() -> None:
    if solve() != solve_plainly():
        sys.exit("The two solvers disagree.")
    plain = milliseconds(solve_plainly)
    cold, warm = milliseconds(solve, forget_everything), milliseconds(solve, forget_solutions)
    kept, peak = first_hint_megabytes()
    sys.stdout.write(
        f"Chasing {TO_BEAT} in {VARIANT}, the median of {REPEATS} runs\n"
        f"Plain solver               {plain:7.1f} ms\n"
        f"Solver, from nothing       {cold:7.1f} ms  {plain / cold:.0f} times faster\n"
        f"Solver, each further goal  {warm:7.1f} ms  {plain / warm:.0f} times faster\n"
        f"First hint                 {milliseconds(hint, forget_everything):7.1f} ms"
        f"  {peak:.1f} MB at its peak, {kept:.1f} MB kept\n"
        f"First hint of a new goal   {milliseconds(hint, forget_solutions):7.1f} ms\n"
        f"Later hints                {milliseconds(hint):7.1f} ms\n"
    )


if __name__ == "__main__":
    main()
