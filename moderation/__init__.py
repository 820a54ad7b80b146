"""Reports, bans and refused words, worked from the Django admin."""

from moderation.moved import MOVED
from tables.forwarding import forward

forward(MOVED)
