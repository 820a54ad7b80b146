"""The path of every move: decide, commit, broadcast, and render for each viewer."""
