"""The game solved exactly, with numpy and the rules alone."""
