"""The screens of the pot game and the race, at a table and on one phone."""
