"""The pages on which one player comes to have several devices."""
