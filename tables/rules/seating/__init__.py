"""Who sits where, who hosts and who is ready: written once for every game."""
