"""The host's choices, as controls and in words."""

from typing import Any, NamedTuple, get_args

from tables.friends.rules.commands import SetOptions
from tables.friends.rules.state import ANTES, TARGETS, FriendsTable, Length, Options
from tables.friends.rules.waiting_room import standard_rules
from tables.rules.bots import Pace
from tables.rules.hand import Variant
from tables.rules.moves import Tie
from tables.rules.seating.commands import SetPrivate
from tables.rules.seating.state import AWAY_MINUTES
from tables.rules.values import Chips
from tables.screens import controls, lessons
from tables.screens.fragments import Fragment, Screen, fragment

ANTE_STEPS = (ANTES[0], 2, 5, 10, 15, 20, 25, 30, 40, 50, 75, 100, 150, 200, 300, 400, ANTES[-1])
TARGET_STEPS = (TARGETS[0], 50, 75, 100, 150, 200, 250, 300, 400, TARGETS[-1])
_REAL_DICE = "Real dice"
EQUAL_TURNS = (
    "The last round is played out, and the highest total wins. "
    "Without this, rolling first is a large advantage."
)


class _TieWords(NamedTuple):
    name: str
    meaning: str
    # `term` is listed in the table's rules. `so_far` is shown beside a tied score to beat.
    term: str
    so_far: str


_TIES: dict[Tie, _TieWords] = {
    "push": _TieWords("Push", "Everyone gets their ante back.", "Ties push", "a push so far"),
    "carry-over": _TieWords(
        "Carry over",
        "The pot stays, and everyone antes again.",
        "Ties carry over",
        "it would carry over",
    ),
    "roll-off": _TieWords(
        "Roll-off",
        "Those tied play another hand for the pot.",
        "Ties roll off",
        "a roll-off so far",
    ),
    "split": _TieWords("Split", "Those tied share the pot.", "Ties split", "a split so far"),
}


def tie_names() -> dict[Tie, str]:
    return {tie: words.name for tie, words in _TIES.items()}


def ante_stepper(ante: Chips) -> Fragment:
    return controls.stepper("ante", ante, ANTE_STEPS)


def regions(table: FriendsTable) -> Screen:
    options, seating = table.options, table.seating
    target = controls.stepper("target", options.target, TARGET_STEPS)
    games = (("Pot game", SetOptions(race=False)), ("Race", SetOptions(race=True)))
    private = controls.switch(
        "private", "Private", seating.private, SetPrivate(not seating.private)
    )
    return {
        "game": controls.choice("Game", games, chosen=int(options.race)),
        "figure-name": controls.text("Target" if options.race else "Ante"),
        "figure": target if options.race else ante_stepper(options.ante),
        "beside-rules": _option(options, "real_dice", _REAL_DICE) if seating.solo else private,
        "rules-chosen": controls.text(" · ".join(_chosen(table)) or "Standard"),
        "options": _house_rules_sheet(table),
    }


def house_rules(options: Options) -> tuple[str, ...]:
    """Labels for the options that differ from the defaults, except game type, ante and target."""
    for_a_pot = not options.race
    rules = {
        _REAL_DICE: options.real_dice,
        "Equal turns": options.race and options.equal_turns,
        f"Qualifiers {options.variant}": options.variant is not Options().variant,
        "Tops or bottoms": options.tops_or_bottoms,
        _TIES[options.tie].term: for_a_pot and options.tie != Options().tie,
        f"{options.variant.perfect_hand} pays double": for_a_pot and options.double_24,
        f"{options.length} rounds": for_a_pot and options.length,
        "Relaxed bots": options.bots == "relaxed" and not options.real_dice,
    }
    return tuple(rule for rule, applies in rules.items() if applies)


def on_the_felt(options: Options) -> tuple[str, ...]:
    """The house rules to print on the felt. "Real dice" is omitted, because it is obvious there."""
    return tuple(rule for rule in house_rules(options) if rule != _REAL_DICE)


def in_words(options: Options) -> tuple[str, ...]:
    stakes = f"Race to {options.target}" if options.race else f"Ante {options.ante}"
    return tuple(dict.fromkeys((stakes, f"Qualifiers {options.variant}", *house_rules(options))))


def lesson(options: Options) -> Fragment:
    goal = "Everyone plays one hand, and the best score takes the pot."
    if options.race:
        goal = f"Your scores add up, in a race to {options.target} points."
    return lessons.lesson(options.variant, goal)


def round_title(table: FriendsTable) -> str:
    number, length = table.round_number, 0 if table.options.race else table.options.length
    if table.rolling_off:
        return "Roll-off"
    if table.last_round:
        return "Last round"
    return f"Round {number} of {length}" if number <= length else f"Round {number}"


def if_it_stays_tied(options: Options) -> str:
    return _TIES[options.tie].so_far


def terms(table: FriendsTable) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*in_words(table.options), *_chosen(table))))


def _chosen(table: FriendsTable) -> tuple[str, ...]:
    slower = table.seating.away_after > 60 * AWAY_MINUTES[0]
    return (
        house_rules(table.options) + (f"{table.house_rules.away_minutes} minutes a move",) * slower
    )


def _house_rules_sheet(table: FriendsTable) -> Fragment:
    options, minutes = table.options, table.house_rules.away_minutes
    lengths = {f"{rounds} rounds" if rounds else "Open": rounds for rounds in get_args(Length)}
    paces = {pace.capitalize(): pace for pace in get_args(Pace)}
    clocks = tuple((f"{minutes} min", SetOptions(away_minutes=minutes)) for minutes in AWAY_MINUTES)
    double = f"{options.variant.perfect_hand} pays double", "A perfect hand collects a second ante."
    equal = "Equal turns", EQUAL_TURNS
    tops = "Tops or bottoms", "The last die lands covered. Call a side."
    return fragment(
        "friends/options",
        options=options,
        ties=tuple((rule.name, SetOptions(tie=tie)) for tie, rule in _TIES.items()),
        on_a_tie=_TIES[options.tie].meaning,
        double=_option(options, "double_24", *double),
        length=_choice(options, "length", "Game length", lengths),
        equal=_option(options, "equal_turns", *equal),
        variants=tuple(SetOptions(variant=variant) for variant in Variant),
        tops=_option(options, "tops_or_bottoms", *tops),
        pace=_choice(options, "bots", "Bots’ pace", paces),
        away=None
        if table.seating.solo
        else controls.choice("Away clock", clocks, AWAY_MINUTES.index(minutes)),
        reset=standard_rules(),
    )


def _choice(options: Options, field: str, label: str, values: dict[str, Any]) -> Fragment:
    choices = tuple((name, SetOptions(**{field: value})) for name, value in values.items())
    return controls.choice(label, choices, list(values.values()).index(getattr(options, field)))


def _option(options: Options, field: str, label: str, note: str = "") -> Fragment:
    on = getattr(options, field)
    return controls.switch(field, label, on, SetOptions().but(**{field: not on}), note)
