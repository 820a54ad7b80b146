"""Tests of the pure rules. None of them needs Django."""

import pytest

pytest.register_assert_rewrite("tests.tables.rules.harness", "tests.tables.rules.simulation")
