"""Tests of the pot game, the race and one phone."""

import pytest

pytest.register_assert_rewrite("tests.tables.friends.rules.harness")
