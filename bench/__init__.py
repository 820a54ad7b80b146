"""Measurements: `python -m bench` for a move's cost, and `python -m bench.<name>` for the rest."""
