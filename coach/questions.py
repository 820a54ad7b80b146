"""A question for the explorer, and its encoding as a query string."""

from collections.abc import Mapping
from typing import Literal

from django.urls import reverse

from coach.parsing import read_dice, read_race, read_score_to_beat, read_tie, read_variant
from coach.solver.core import SCORES
from coach.solver.race import FURTHEST
from coach.solver.ranking import advise
from coach.solver.situations import Situation
from coach.solver.whole_table import SIZES
from tables.friends.rules.state import ANTES, Options
from tables.rules.hand import NO_QUALI, Variant
from tables.rules.main_bet import MAIN_BETS, USUAL_BET
from tables.rules.moves import Contest, Race, Wager
from tables.rules.parsing import read_number
from tables.rules.values import Faces, Refused, Translatable, Value

Origin = Literal["hands", "practice", "daily", "puzzles"]
Fields = Mapping[str, str]

FIELDS = (
    *("game", "kept", "roll", "keep", "variant", "beat", "bet", "needs", "rivals", "equal"),
    *("after", "seats", "leaders", "tied", "ante", "pot", "tie", "double", "rolloff"),
)
GAMES = {
    "practice": Translatable("Practice"),
    "pot": Translatable("Pot game"),
    "race": Translatable("Race"),
    "dealer": Translatable("Against the dealer"),
}
STILL_TO_ROLL = range(SIZES[-1])
LEADERS = range(1, SIZES[-1])
ANTE = Options().ante
LARGEST_POT = 1_000_000


class Question(Value, frozen=True):
    kept: Faces
    roll: Faces
    situation: Situation
    keep: Faces = ()
    """A keep to give a verdict on."""

    @classmethod
    def read(cls, typed: Fields) -> "Question":
        """`typed` must have all FIELDS. Other games' fields are ignored. Raises Refused."""
        kept, roll, keep = (read_dice(typed[field]) for field in ("kept", "roll", "keep"))
        situation, advice = _read_situation(typed), advise(kept, roll)
        if keep:
            advice.hand.keep(keep)
        return cls(kept, roll, situation, keep)

    def address(self, origin: Origin | None = None) -> str:
        dice = {"kept": self.kept, "roll": self.roll, "keep": self.keep}
        fields = {name: "".join(map(str, faces)) for name, faces in dice.items()}
        params = fields | _write_situation(self.situation) | {"from": origin}
        given = {name: str(value) for name, value in params.items() if value not in ("", None)}
        return reverse("explorer", query=given)


def game_of(typed: Fields) -> str:
    """If the query names no game, infers it from the first field that only one game uses."""
    own_fields = {"rivals": "race", "after": "pot", "needs": "race", "bet": "dealer"}
    implied = next((game for field, game in own_fields.items() if typed[field]), "practice")
    return typed["game"].lower() or implied


def leaders_of(typed: Fields) -> str:
    """`tied` is short for two leaders."""
    return typed["leaders"] or ("2" if is_on(typed["tied"]) else "1")


def is_on(typed: str) -> bool:
    return typed.lower() not in ("", "0", "no", "false", "off")


def _write_situation(situation: Situation) -> dict[str, int | str | None]:
    hand = {"variant": situation.variant.value, "beat": situation.to_beat or None}
    match situation.played_for:
        case Wager(chips=chips):
            return {"game": "dealer", "bet": chips}
        case Contest() as contest:
            return {"game": "pot", **hand, **_write_contest(contest)}
        case Race(needs=needs, rivals=rivals, still_to_roll=after):
            turns = {"after": after, "equal": None if after is None else 1}
            others = ",".join(map(str, rivals))
            return {"game": "race", **hand, "needs": needs, "rivals": others, **turns}
    return {"game": None if situation.plain else "race", **hand, "needs": situation.needs}


def _write_contest(contest: Contest) -> dict[str, int | str | None]:
    return {
        "after": contest.still_to_roll,
        "seats": contest.players,
        "leaders": (contest.leaders or 2) if contest.tied else None,
        "ante": contest.ante,
        "pot": None if contest.pot == contest.ante * contest.players else contest.pot,
        "tie": None if contest.tie == "push" else contest.tie,
        "double": 1 if contest.double_24 else None,
        "rolloff": 1 if contest.rolling_off else None,
    }


def _read_situation(typed: Fields) -> Situation:
    if (game := game_of(typed)) not in GAMES:
        raise Refused("The game must be {choices}.", choices=tuple(GAMES))
    if game == "dealer":
        bet = read_number(typed["bet"] or USUAL_BET, MAIN_BETS, Translatable("The bet"))
        return Situation(played_for=Wager(bet))
    variant = read_variant(typed["variant"] or Variant.ONE_FOUR)
    if game == "race" and typed["rivals"]:
        after = (typed["after"] or "0") if is_on(typed["equal"]) else None
        if after is None and typed["after"] not in ("", "0"):
            raise Refused("In a race, who is still to roll matters only with equal turns.")
        return Situation(variant, played_for=read_race(typed["needs"], typed["rivals"], after))
    if game == "race":
        needs = read_number(
            typed["needs"] or FURTHEST, range(FURTHEST + 1), Translatable("The score needed")
        )
        return Situation(variant, needs=needs if needs in SCORES else None)
    to_beat = read_score_to_beat(typed["beat"]) if typed["beat"] else NO_QUALI
    return Situation(variant, to_beat, _read_contest(typed, to_beat) if game == "pot" else None)


def _read_contest(typed: Fields, to_beat: int) -> Contest:
    after = read_number(
        typed["after"] or 0, STILL_TO_ROLL, Translatable("The number still to roll")
    )
    leaders = (
        read_number(leaders_of(typed), LEADERS, Translatable("The number on that score"))
        if to_beat
        else 0
    )
    fewest = max(SIZES[0], leaders + 1 + after)
    seats = (
        read_number(typed["seats"], SIZES, Translatable("The number of seats"))
        if typed["seats"]
        else None
    )
    if fewest > (most := seats or SIZES[-1]):
        raise Refused(
            "That takes {count} players, and the table seats {most}.", count=fewest, most=most
        )
    players, ante = (
        seats or fewest,
        read_number(typed["ante"] or ANTE, ANTES, Translatable("The ante")),
    )
    pots = range(ante * players, LARGEST_POT + 1)
    pot = read_number(typed["pot"] or pots[0], pots, Translatable("The pot"))
    rolling_off = is_on(typed["rolloff"])
    tie = "roll-off" if rolling_off else read_tie(typed["tie"] or "push")
    double_24 = is_on(typed["double"])
    return Contest(ante, pot, players, after, leaders > 1, leaders, tie, double_24, rolling_off)
