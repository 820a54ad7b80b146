"""What a hand against the dealer is worth. The dealer's app knows, and says so at start-up."""

from coach.solver import Payoff

WORTH: dict[str, Payoff] = {}
"""Under "main": the mean gain, for each chip of the main bet, of a hand that ends on a score."""
