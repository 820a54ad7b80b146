"""Settings are checked at start, and a bad one is named."""

import pytest
from django.core.exceptions import ImproperlyConfigured

from midnight.environment import LIMITS, read
from tests.support.server import ROOT, manage

KEY = {"MIDNIGHT_SECRET_KEY": "0123456789abcdef" * 4}
BAD = {
    "MIDNIGHT_DATA": ["~nobody-at-all/data"],
    "MIDNIGHT_DEBUG": ["maybe", "2"],
    "MIDNIGHT_URL": [
        *("dice.test", "http://dice.test", "https://", "https://a.test/dice", "https://*"),
        *("https://a b.test", "https://a.test:x", "https://[", "https://me@a.test", "https://a..b"),
    ],
    "MIDNIGHT_SECRET_KEY": ["hunter2", "z" * 60],
    "MIDNIGHT_METRICS_TOKEN": ["hunter2"],
    "DATABASE_URL": ["mysql://u:hunter2@h/d", "postgres://u:hunter2@h", "postgres://h:x/d", "db"],
    "REDIS_URL": ["host:6379", "http://h", "redis://:hunter2@h:99999", "redis://"],
    "MIDNIGHT_PROXIES": ["-1", "10", "caddy"],
    "PORT": ["-1", "65536", "tcp://10.0.0.1:80"],
    "MIDNIGHT_LIMITS": ["99", "nothing=1", "seats_a_player=0", "seats_a_player=-1", "a=b=c"],
}


@pytest.mark.parametrize(("name", "value"), [(name, bad) for name in BAD for bad in BAD[name]])
def test_a_bad_value_is_named_and_not_repeated(name, value):
    with pytest.raises(ImproperlyConfigured, match=f"^{name} must be") as refusal:
        read(KEY | {name: value})
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    ("variables", "name"),
    [
        ({"DATABASE_URL": "postgres:///midnight"}, "MIDNIGHT_SECRET_KEY"),
        ({"MIDNIGHT_URL": "https://dice.test", "MIDNIGHT_DEBUG": "on"}, "MIDNIGHT_DEBUG"),
        ({"MIDNIGHT_URL": "https://dice.test", "MIDNIGHT_PROXIES": "0"}, "MIDNIGHT_PROXIES"),
    ],
)
def test_settings_that_do_not_go_together_are_named(variables, name):
    with pytest.raises(ImproperlyConfigured, match=f"^{name} must be"):
        read(variables)


def test_an_empty_value_is_no_value():
    assert read(dict.fromkeys(BAD, " ")) == read({})
    assert read({}).limits == LIMITS


def test_values_are_read_as_people_write_them():
    found = read(
        KEY
        | {
            "MIDNIGHT_URL": " HTTPS://Würfel.test:8443/\r",
            "MIDNIGHT_DEBUG": "False",
            "DATABASE_URL": "postgresql://ann:p%40ss@db.test:5433/dice?sslmode=require",
            "MIDNIGHT_LIMITS": "seats_a_player = 5, MESSAGES_A_SECOND=40,",
        }
    )
    assert (found.https_host, found.debug) == ("xn--wrfel-kva.test", False)
    assert (found.database["PASSWORD"], found.database["OPTIONS"]) == (
        "p@ss",
        {"sslmode": "require"},
    )
    assert found.limits == LIMITS | {"seats_a_player": 5, "messages_a_second": 40}


def test_a_command_stops_at_a_bad_setting_with_one_line(tmp_path):
    result = manage(tmp_path, "serve", "--port", "0", REDIS_URL="localhost")
    assert (result.returncode, result.stderr) == (
        1,
        "REDIS_URL must be like redis://host:6379/0.\n",
    )
    assert list(tmp_path.iterdir()) == []


def test_the_docs_have_every_setting_and_the_figure_of_every_limit():
    hosting, limits = ((ROOT / f"docs/{page}.md").read_text() for page in ("hosting", "limits"))
    assert [name for name in BAD if f"| `{name}` |" not in hosting] == []
    assert [name for name, most in LIMITS.items() if f"| `{name}` | {most} |" not in limits] == []
