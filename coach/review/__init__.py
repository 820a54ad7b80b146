"""My hands: a player's finished hands, judged against best play."""
