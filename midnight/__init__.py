"""The site: its settings, addresses, home page and static files."""

from midnight.moved import MOVED
from tables.forwarding import forward

forward(MOVED)
