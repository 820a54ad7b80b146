"""The platform that every game is played on."""

from tables.forwarding import forward
from tables.moved import MOVED

forward(MOVED)
