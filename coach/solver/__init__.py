"""The exact solver. It depends only on numpy and the rules."""
