"""The rules of a party, in plain Python."""
