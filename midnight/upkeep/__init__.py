"""Looking after the data: backups, pruning, and forgetting a player."""
