"""What each release stored and offered, held against today's code."""
