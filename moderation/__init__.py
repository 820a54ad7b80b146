"""Reports, bans and refused words, worked from the Django admin."""
