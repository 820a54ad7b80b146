"""What every game is played on, and the games among friends."""
