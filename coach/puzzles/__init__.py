"""Puzzles: the pool, the Daily and the rated stream."""
