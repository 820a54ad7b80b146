"""Tests of the pure rules. None of them needs Django."""

import pytest

pytest.register_assert_rewrite(
    "tests.rules.harness", "tests.rules.simulation", "tests.rules.friends.harness"
)
