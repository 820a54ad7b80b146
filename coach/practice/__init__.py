"""Practice solo: a table of one, and the only one at which the coach speaks."""
