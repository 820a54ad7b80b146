"""Large numbers, typed with their thousands marked off."""

import pytest

from tables.rules.parsing import read_number
from tables.rules.values import Refused


def chips(typed):
    return read_number(typed, range(1, 1_000_001), "Chips")


@pytest.mark.parametrize(
    "typed", ["1,000", "+1,000.00", "1 000", "1\u00a0000", "1\u202f000", "1'000", "１，０００"]
)
def test_a_thousand_can_be_grouped(typed):
    assert chips(typed) == 1000


@pytest.mark.parametrize("typed", ["1,000,000", "1.000.000", "1 000 000"])
def test_so_can_a_million(typed):
    assert chips(typed) == 1_000_000


@pytest.mark.parametrize(
    "typed", ["1.000", "0,500", "1,00", "1,0000", "1000,000", ",100", "1,000.5", "1.000,000"]
)
def test_what_could_be_a_fraction_is_refused_with_the_range(typed):
    with pytest.raises(Refused, match=r"from 1 to 1,000,000\."):
        chips(typed)
