"""The one way into a game, and the one way out."""

import msgspec
import pytest

from tables.rules.seating.commands import Tick
from tables.rules.values import Command
from tests.tables.friends.rules.harness import Pot, started
from tests.tables.rules.harness import PLAYER_ID_PREFIX


@pytest.fixture
def table():
    table = started("Ann Bob Leaver")
    table.join("Asker")
    table.leave("Leaver")
    return table


@pytest.mark.parametrize("viewer", ["Ann", "Bob", "Asker", "Leaver", "Stranger"])
def test_a_view_holds_no_player_id(table, viewer):
    assert PLAYER_ID_PREFIX in repr(table.state)
    assert PLAYER_ID_PREFIX not in repr(table.view(viewer))


def test_an_event_holds_no_player_id(table):
    assert PLAYER_ID_PREFIX not in repr(table.events)


@pytest.mark.parametrize(
    ("viewer", "me", "seated", "hosting"),
    [
        ("Ann", 1, True, True),
        ("Bob", 2, True, False),
        ("Leaver", 3, False, False),
        ("Asker", 4, False, False),
        ("Stranger", None, False, False),
    ],
)
def test_a_view_knows_whose_it_is(table, viewer, me, seated, hosting):
    view = table.view(viewer)
    assert (view.me, view.seated, view.hosting) == (me, seated, hosting)


def test_an_early_tick_does_nothing(table):
    table.wait(59)
    table.ignores(None, Tick())


def test_a_command_of_another_game_is_refused(table):
    class Bet(Command, frozen=True):
        pass

    table.refuses("Ann", Bet(), "cannot be done at this table")


@pytest.mark.parametrize(
    ("message", "fault"),
    [
        ({"type": "Tick"}, "Invalid value 'Tick'"),
        ({"type": "Attendance", "online": []}, "Invalid value 'Attendance'"),
        ({"type": "Join", "name": "", "colour": ""}, "Invalid value 'Join'"),
        ({"type": "UpdateProfile", "name": ""}, "Invalid value 'UpdateProfile'"),
        ({"type": "React", "emoji": "💩"}, "emoji"),
        ({"type": "SetOptions", "variant": "6-6"}, "variant"),
        ({"type": "Roll", "round": 2, "seat": 1, "step": 0, "faces": [6]}, "unknown field"),
        ({"type": "Keep", "round": 2, "seat": 1, "step": 1, "faces": [6] * 7}, "length <= 6"),
        ({"type": "Call", "round": 2, "seat": 1, "step": 1, "side": "edge"}, "side"),
    ],
)
def test_a_browser_can_say_only_what_the_game_lists(message, fault):
    with pytest.raises(msgspec.ValidationError, match=fault):
        msgspec.convert(message, Pot.game.commands)
