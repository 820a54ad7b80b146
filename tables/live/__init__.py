"""The one path of every move: decide, commit, tell the table, draw for each viewer."""
