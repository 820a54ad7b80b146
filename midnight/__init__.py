"""The site: its settings, addresses, home page and static files."""

from midnight.moved import MOVED
from tables.forwarding import forward

__version__ = "0.1.0"

forward(MOVED)
