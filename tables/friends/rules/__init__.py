"""Friends at a table or round one phone, playing for the pot or racing to a target."""
