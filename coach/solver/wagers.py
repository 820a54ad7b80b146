"""What a hand against the dealer is worth. The dealer's app knows, and says so at start-up."""

from coach.solver.core import Payoff

WORTH: dict[str, Payoff] = {}
"""Under "main": the mean gain, for each chip of the main bet, of a hand that ends on a score."""

STAKES: dict[str, tuple[range, int]] = {}
"""Under "main": the main bets that are allowed, and the usual one."""
