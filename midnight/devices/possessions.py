"""What a player would be sorry to lose with their phone."""

from clubs import membership
from coach.puzzles import streaks
from tables.players import links
from tables.rules.values import PlayerId


def of(player: PlayerId) -> list[str]:
    """A phrase for each, such as "Your place in Dice Club"."""
    return membership.places_of(player) + streaks.possessions(player)


def needs_a_key(player: PlayerId) -> bool:
    return not links.key_of(player) and bool(of(player))
