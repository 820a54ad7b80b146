"""Web Push, for two things: a club's table has opened, and a table is waiting for you."""
