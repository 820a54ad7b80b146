"""The site as a whole: its guards, its error pages and its commands."""
