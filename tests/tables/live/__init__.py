"""The path of a move, through real sockets and a real database."""
