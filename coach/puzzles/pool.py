"""The pool of puzzles, read from the file that `derive` wrote, without running the solver."""

from functools import cache
from pathlib import Path

from tables.rules.values import Faces, Translatable, Value

FILE = Path(__file__).with_name("pool.txt")
A_DAY = 6
DAYS = 360
"""The file starts with this many Dailies. Changing this or those lines would change past days."""


class Theme(Value, frozen=True):
    title: str
    lesson: str


THEMES = {
    "qualify": Theme(
        Translatable("Qualifiers first"),
        Translatable("High dice count for nothing without the 1 and the 4."),
    ),
    "reroll": Theme(
        Translatable("Roll the low ones"),
        Translatable("Once you qualify, a die below 5 usually goes back."),
    ),
    "win": Theme(
        Translatable("Take the win"), Translatable("A win by one point pays the same as a 24.")
    ),
    "hunt": Theme(
        Translatable("Leave dice to hunt"),
        Translatable("Each die that you keep is one fewer to find a qualifier."),
    ),
    "bank": Theme(
        Translatable("Bank it early"),
        Translatable("A high die can be worth more than another try at a qualifier."),
    ),
    "five": Theme(
        Translatable("A 5 can go back"),
        Translatable("With rolls to come or a high score to beat, 5 is too low."),
    ),
    "settle": Theme(
        Translatable("Good enough"),
        Translatable("A middling die stays when rolling risks more than it gains."),
    ),
    "tie": Theme(
        Translatable("Tie or try"),
        Translatable("A tie is half a win, so roll on only for better than even."),
    ),
    "wait": Theme(
        Translatable("The qualifier can wait"),
        Translatable("Against a high score, qualifying is not enough."),
    ),
}


class Puzzle(Value, frozen=True):
    kept: Faces
    roll: Faces
    beat: int | None
    best: tuple[Faces, ...]
    """Every right answer."""
    theme: str
    difficulty: int
    """Its rating until somebody answers it."""

    @property
    def id(self) -> str:
        """The position itself, as in 1-22446-17, with 0 for no dice kept or no score to beat."""
        return f"{digits(self.kept) or 0}-{digits(self.roll)}-{self.beat or 0}"

    @property
    def line(self) -> str:
        return " ".join([self.id, self.theme, str(self.difficulty), *map(digits, self.best)])

    @classmethod
    def read(cls, line: str) -> "Puzzle":
        position, theme, difficulty, *best = line.split()
        kept, roll, beat = position.split("-")
        answers = tuple(map(faces, best))
        return cls(faces(kept), faces(roll), int(beat) or None, answers, theme, int(difficulty))


@cache
def pool() -> dict[str, Puzzle]:
    """By id, in the order of the list."""
    lines = FILE.read_text(encoding="utf-8").splitlines()
    return {puzzle.id: puzzle for puzzle in map(Puzzle.read, lines)}


def digits(dice: Faces) -> str:
    return "".join(map(str, dice))


def faces(written: str) -> Faces:
    return tuple(map(int, written.strip("0")))
