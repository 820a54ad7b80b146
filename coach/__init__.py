"""The game solved exactly, and its advice in figures and in words."""

from coach.moved import MOVED
from tables.forwarding import forward

forward(MOVED)
