"""The site: its settings, addresses, home page and static files."""

__version__ = "0.1.0"
