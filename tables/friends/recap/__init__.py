"""The end of the night: a finished game, read back from its events."""
