"""Dice that a player can check: a round's record, and what it proves."""
