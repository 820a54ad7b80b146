"""Template filters for the coach's pages."""
