"""What every game is played on, and the pot game."""
