"""The site: its settings, addresses, home page and static files."""
