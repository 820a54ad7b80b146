"""However many ask at the same moment, each goal is solved once."""

import subprocess
import sys

from tests.support.server import ROOT

# A new process, so that nothing has been solved yet. It prints the solves, and the distinct ones.
VISITS = """if True:
    from concurrent.futures import ThreadPoolExecutor
    from threading import Barrier
    from unittest import mock

    import django

    django.setup()
    from django.templatetags.static import static
    from django.test import RequestFactory

    from coach.bots import perfect
    from coach.pages.guide import how_to_play
    from coach.solver import core
    from tables.rules.hand import Hand
    from tables.rules.moves import Contest, Terms, Wager

    def visit(_):
        together.wait()
        for played_for in Contest(10, 35, 3, 2, False), Wager(50), None:
            perfect(Hand(roll=(1, 2, 3, 4, 5, 6)), Terms(1, None, played_for=played_for, needs=9))
        together.wait()
        return how_to_play(RequestFactory().get("/")).status_code

    static("art/icons.svg")  # As the server does when it starts.
    together = Barrier(visitors := 12, timeout=120)
    with mock.patch.object(core, "_solve", wraps=core._solve) as solves:
        with ThreadPoolExecutor(visitors) as threads:
            assert set(threads.map(visit, range(visitors))) == {200}
    goals = [call.args[1].tolist() for call in solves.call_args_list]
    print(len(goals), len(set(map(str, goals))))
"""


def test_twelve_first_visits_at_once_solve_nothing_twice():
    done = subprocess.run([sys.executable, "-c", VISITS], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    solves, distinct = map(int, done.stdout.split())
    assert solves == distinct > 0
