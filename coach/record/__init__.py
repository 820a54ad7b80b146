"""A player's record: games, best hands, streak, rating and accuracy."""
