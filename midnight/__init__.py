"""The site: its settings, URLs, home page and static files."""

__version__ = "0.1.0"
