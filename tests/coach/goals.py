"""The goals for which a test goes through every position."""

from tables.rules.hand import Variant
from tests.support.depth import sampled

GOALS = sampled(
    [(Variant.ONE_FOUR, None), (Variant.ONE_FOUR, 20), (Variant.ONE_TWO, 17)],
    [*((Variant.ONE_FOUR, to_beat) for to_beat in (14, 18, 24)), (Variant.TWO_FOUR, None)],
)
