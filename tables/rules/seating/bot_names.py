"""What bots are called. Every name ends in "bot", so a bot is marked wherever it is named."""

from tables.rules.seating.state import Seating, Strength

# Each strength has enough names to fill a table.
_NAMES: dict[Strength, str] = {
    "casual": "Casual Breezy Dozy Giddy Rusty Bouncy Dizzy Comfy Wobbly Chirpy Mellow",
    "sharp": "Sharp Shrewd Zippy Canny Flinty Crafty Steely Snappy Wily Sparky Keen",
    "perfect": "Perfect Baron Duchess Maestro Oracle Regal Sage Grand Ace Noble Deluxe",
}


def bot_name(seating: Seating, strength: Strength) -> str:
    """The first name of that strength that nobody seated has."""
    names = [f"{character} bot" for character in _NAMES[strength].split()]
    taken = {seat.who.name for seat in seating.seats}
    return next((name for name in names if name not in taken), names[0])
