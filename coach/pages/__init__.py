"""The coach's pages that need no table: How to play and the explorer."""
