"""Games among friends: the pot game and the race, at a table or on one phone."""
