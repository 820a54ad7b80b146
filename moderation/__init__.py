"""Reports, bans and refused words, managed from the Django admin."""
