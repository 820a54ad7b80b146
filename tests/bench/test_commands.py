"""The benchmark's players still fit the site. What they measure is never asserted."""

import json
import os
import subprocess
import sys

import pytest

from bench import compare
from tests.support.server import ROOT


def run(*arguments, **variables):
    command, env = [sys.executable, "-m", *arguments], os.environ | variables
    return subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True, timeout=240)


@pytest.mark.slow
def test_it_ends_with_a_line_of_json_and_leaves_nothing_behind(tmp_path):
    site = {"MIDNIGHT_DATA": str(tmp_path / "site"), "DATABASE_URL": "not for the benchmark"}
    done = run("bench", "--tables", "2", "--seconds", "1", "--json", TMPDIR=str(tmp_path), **site)
    assert done.returncode == 0, done.stderr
    figures = json.loads(done.stdout.splitlines()[-1])
    named = ("cpu_ms_per_move", "floor_cpu_ms_per_move", "moves_per_s", "p99_ms")
    assert all(figures[name] > 0 for name in named)
    assert "rss_kb_per_socket" in figures
    assert figures["setbacks"] == 0
    assert list(tmp_path.iterdir()) == []


@pytest.mark.slow
def test_its_tables_go_on_after_a_restart():
    done = run("bench.restart", "--tables", "3", "--seconds", "2")
    assert done.returncode == 0, done.stderr
    figures = json.loads(done.stdout)
    assert (figures["tables_that_went_on"], figures["tables_that_lost_a_turn"]) == (3, 0)


@pytest.mark.slow
@pytest.mark.exhaustive
@pytest.mark.parametrize(
    "command",
    [
        "bench.overload --tables 3 --seconds 1",
        "bench.ways_in --tables 2 --laps 1",
        "bench.languages --tables 2 --seconds 1",
        "bench.long_pages --size 20",
    ],
)
def test_the_others_finish_with_no_setback(command):
    done = run(*command.split())
    assert (done.returncode, "Setback" in done.stderr) == (0, False), done.stderr
    assert done.stdout


@pytest.mark.slow
@pytest.mark.exhaustive
def test_its_heavy_things_can_all_be_done():
    done = run("bench.isolation", "--tables", "2", "--seconds", "1", "--scale", "1")
    assert done.returncode == 0, done.stderr
    _, _, quiet, *heavy = done.stdout.splitlines()
    assert (quiet.split(" | ")[0], len(heavy)) == ("| Nothing", 9)


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (("--tables", "0"), "must be from 1 to 10000"),
        (("--seconds", "nan"), "must be from 0.1 to 3600"),
        (("--hosted",), "--hosted needs DATABASE_URL"),
    ],
)
def test_bad_arguments_get_a_sentence(arguments, reason):
    done = run("bench", *arguments, DATABASE_URL="")
    assert done.returncode
    assert reason in done.stderr
    assert "Traceback" not in done.stderr


def test_the_comparison_gives_each_median_with_its_spread():
    each = [dict.fromkeys(compare.COLUMNS, figure) for figure in (3, 1, 8)]
    assert list(compare.table({"Ours": each}))[-1].startswith("| Ours | 3.00 (1.00 to 8.00) | 3 (1")
