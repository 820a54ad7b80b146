"""The screens of the pot game."""
