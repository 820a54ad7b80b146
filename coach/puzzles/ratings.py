"""A first answer is a game between a player and a puzzle, rated by Weng and Lin's method."""

from openskill.models import BradleyTerryFull

from coach.models import PuzzleRating, Record
from coach.puzzles.pool import Puzzle
from tables.rules.values import PlayerId

NEWCOMER = 1100
_NEWCOMER_DEVIATION, _PUZZLE_DEVIATION = 220, 90
# This beta gives about Elo's scale, where 400 points are odds of ten to one. Tau keeps a rating
# able to move however many answers lie behind it.
_MODEL = BradleyTerryFull(beta=120.0, tau=10.0)


def of(player: PlayerId) -> int | None:
    rating = Record.objects.filter(player=player).values_list("rating", flat=True).first()
    return None if rating is None else round(rating)


def rate(player: PlayerId, puzzle: Puzzle, *, solved: bool) -> int:
    """Updates both ratings and returns the player's gain. The caller holds the player's lock."""
    record, _ = Record.objects.get_or_create(player_id=player)
    defaults = {"rating": puzzle.difficulty, "deviation": _PUZZLE_DEVIATION}
    rated, _ = PuzzleRating.objects.select_for_update().get_or_create(defaults, puzzle=puzzle.id)
    before = NEWCOMER if record.rating is None else record.rating
    sides = [
        [_MODEL.rating(float(before), float(record.deviation or _NEWCOMER_DEVIATION))],
        [_MODEL.rating(float(rated.rating), float(rated.deviation))],
    ]
    (player_after,), (puzzle_after,) = _MODEL.rate(
        sides, ranks=[0.0, 1.0] if solved else [1.0, 0.0]
    )
    for row, after in ((record, player_after), (rated, puzzle_after)):
        row.rating, row.deviation = after.mu, after.sigma
        row.save(update_fields=["rating", "deviation"])
    return round(player_after.mu) - round(before)
