"""A season, worked out from its games: the table, the chart, the records and the file."""
