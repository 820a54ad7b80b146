"""The game solved exactly, and its advice in figures and in words."""
