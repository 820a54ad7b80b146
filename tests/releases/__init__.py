"""What each release stored, held against today's code."""
