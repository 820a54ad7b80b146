"""`make test-exhaustive` sets EXHAUSTIVE, to repeat checks for every variant, size and browser."""

import os

EXHAUSTIVE = bool(os.environ.get("EXHAUSTIVE"))


def sampled(usual, more):
    """The cases that always run, and in an exhaustive run the others too."""
    return [*usual, *more] if EXHAUSTIVE else list(usual)
