"""What bots are called. Every name ends in "bot", so a bot is marked wherever it is named."""

from tables.rules.seating.state import Seating, Strength
from tables.rules.values import Translatable

# Each strength has enough names to fill a table.
_NAMES: dict[Strength, tuple[str, ...]] = {
    "casual": (
        # Translators: The names of bots. All 33 must differ, be short, and say "bot".
        Translatable("Casual bot"),
        Translatable("Breezy bot"),
        Translatable("Dozy bot"),
        Translatable("Giddy bot"),
        Translatable("Rusty bot"),
        Translatable("Bouncy bot"),
        Translatable("Dizzy bot"),
        Translatable("Comfy bot"),
        Translatable("Wobbly bot"),
        Translatable("Chirpy bot"),
        Translatable("Mellow bot"),
    ),
    "sharp": (
        Translatable("Sharp bot"),
        Translatable("Shrewd bot"),
        Translatable("Zippy bot"),
        Translatable("Canny bot"),
        Translatable("Flinty bot"),
        Translatable("Crafty bot"),
        Translatable("Steely bot"),
        Translatable("Snappy bot"),
        Translatable("Wily bot"),
        Translatable("Sparky bot"),
        Translatable("Keen bot"),
    ),
    "perfect": (
        Translatable("Perfect bot"),
        Translatable("Baron bot"),
        Translatable("Duchess bot"),
        Translatable("Maestro bot"),
        Translatable("Oracle bot"),
        Translatable("Regal bot"),
        Translatable("Sage bot"),
        Translatable("Grand bot"),
        Translatable("Ace bot"),
        Translatable("Noble bot"),
        Translatable("Deluxe bot"),
    ),
}


def bot_name(seating: Seating, strength: Strength) -> str:
    """The first name of that strength that nobody seated has."""
    names = list(map(str, _NAMES[strength]))
    taken = {seat.who.name for seat in seating.seats}
    return next((name for name in names if name not in taken), names[0])
