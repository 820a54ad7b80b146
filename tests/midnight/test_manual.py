"""The commands in the README and the docs, taken from their text."""

import os
import re
import signal
import subprocess
import sys
from contextlib import suppress
from importlib.util import find_spec

import pytest

import midnight
from tests.support.crowd import Crowd
from tests.support.server import ROOT, Server, environment, manage

PAGES = [page.read_text() for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))]
SCRIPTS = [script for page in PAGES for script in re.findall(r"```sh\n(.*?)```", page, re.DOTALL)]
SPANS = [
    " ".join(span.split())
    for page in PAGES
    for span in re.findall(r"`([^`]+)`", re.sub(r"```.*?```", "", page, flags=re.DOTALL))
]
LINES = [line.partition(" #")[0].strip() for script in SCRIPTS for line in script.splitlines()]
COMMANDS = list(dict.fromkeys(LINES + SPANS))
# What the reader is to fill in. Whatever is optional is given.
BLANKS = {r"\bNAME\b": "mo", r"\bN\b": "3", r"\bFILE\b": "backup", "/var/": "var/", r"[\[\]]": ""}
ANSWERS = {"Username": "root", "Email": "", "Password": "a long and unusual password"}


def starting(pattern):
    found = [command for command in COMMANDS if re.match(pattern, command)]
    assert found
    return found


def test_no_command_counts_on_libraries_outside_the_venv():
    bare = r"(python3? (?!-m venv)|pip |pytest |(\./)?manage\.py \w)"
    assert [command for command in COMMANDS if re.match(bare, command)] == []


def test_every_script_parses_and_names_files_that_exist():
    for script in SCRIPTS:
        subprocess.run(["bash", "-n"], input=script, text=True, check=True)
        assert all(any(ROOT.glob(path)) for path in re.findall(r"deploy/\S+", script))


@pytest.mark.parametrize("shell", ["bash", "sh"])
@pytest.mark.parametrize("quote", ["", "'", '"'])
def test_the_shell_function_hands_on_each_setting_as_systemd_would(tmp_path, shell, quote):
    url = "postgres://ann:pa$s=@db/midnight?sslmode=require&connect_timeout=3"
    (tmp_path / "midnight.env").write_text(f"# A note\n\nPORT=1\nDATABASE_URL={quote}{url}{quote}")
    (function,) = re.findall(r"^midnight\(\) .*?^\)", "\n".join(SCRIPTS), re.DOTALL | re.MULTILINE)
    function = function.replace("/etc/", "./")
    function = function.replace("runuser -u midnight -- /opt/midnight/bin/midnight", "printenv")
    command = [shell, "-c", f"{function}\nmidnight PORT DATABASE_URL"]
    assert subprocess.check_output(command, cwd=tmp_path, text=True).split() == ["1", url]


def test_the_version_is_ours(tmp_path):
    assert manage(tmp_path, "--version").stdout == f"Midnight {midnight.__version__}\n"


def test_every_make_target_and_module_exists():
    for command in starting(r"make \w"):
        subprocess.run(["make", "-n", command.split()[1]], cwd=ROOT, check=True)
    modules = {command.split()[2] for command in starting(r"\.venv/bin/python -m ")}
    assert [module for module in modules if not find_spec(module)] == []


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """As after `make run`, a round of play, a download of its dice, and a backup."""
    folder = tmp_path_factory.mktemp("checkout")
    (folder / ".venv").symlink_to(sys.prefix)
    (folder / "manage.py").symlink_to(ROOT / "manage.py")
    with Server(folder / "data") as server, Crowd(server) as crowd:
        ann, bob = crowd.table("Ann Bob")
        bob.tap("Ready")
        ann.tap("Start")
        # With fair dice, since scripted ones would not verify.
        while (record := ann.browser.get(f"/t/{ann.code}/dice/1.json")).status != 200:
            for tab in (ann, bob):
                if tab.catch_up().offers("Roll"):
                    tab.tap("Roll")
                if tab.catch_up().offers("Keep"):
                    tab.tap("Keep", faces=tab.dice)
    (folder / "midnight-K7M4XP-round-3.json").write_text(record.source)
    assert manage(folder / "data", "backup", str(folder / "backup")).returncode == 0
    return folder


def typed(command, folder):
    """Runs it at a terminal, answers its questions, and stops it if it begins to serve."""
    ours, theirs = os.openpty()
    # `.ci/wheel` holds that the installed command is manage.py.
    command = re.sub(r"^midnight ", ".venv/bin/python manage.py ", command)
    terminal = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    env, said = environment(folder / "data", PORT="0"), ""
    with subprocess.Popen(
        f"exec {command}", shell=True, cwd=folder, env=env, start_new_session=True, **terminal
    ) as process:
        os.close(theirs)
        with os.fdopen(ours, "r+b", buffering=0) as screen, suppress(OSError):
            while news := screen.read(4096):
                said += news.decode(errors="replace")
                if asked := re.search(rf"({'|'.join(ANSWERS)})[^\n]*: \Z", said):
                    screen.write(f"{ANSWERS[asked[1]]}\n".encode())
                if "Press Ctrl+C" in said:
                    process.terminate()
    assert process.returncode in (0, -signal.SIGTERM), f"{command}\n{said}"


@pytest.mark.slow
def test_every_command_of_ours_runs_as_written(checkout):
    for command in starting(r"(\.venv/bin/python manage\.py|midnight) \w"):
        for blank, filled in BLANKS.items():
            command = re.sub(blank, filled, command)
        typed(command, checkout)
