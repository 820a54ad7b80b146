"""A party: a whole room plays a hand at once, for points."""
