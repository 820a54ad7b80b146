"""A party that is over: its result, its standings and its downloads."""
