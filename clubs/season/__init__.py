"""A season, computed from its games: the standings, the chart, the records and the downloads."""
