"""The host's choices, as controls and in words."""

from tables.rules.friends.commands import SetAwayClock, SetOptions
from tables.rules.friends.state import ANTES, TARGETS, FriendsTable, Options
from tables.rules.hand import Variant
from tables.rules.seating.commands import SetPrivate
from tables.rules.seating.state import AWAY_MINUTES
from tables.rules.values import Chips
from tables.screens import controls
from tables.screens.fragments import Fragment, Screen, fragment

ANTE_STEPS = (ANTES[0], 2, 5, 10, 15, 20, 25, 30, 40, 50, 75, 100, 150, 200, 300, 400, ANTES[-1])
TARGET_STEPS = (TARGETS[0], 50, 75, 100, 150, 200, 250, 300, 400, TARGETS[-1])


def ante_stepper(ante: Chips) -> Fragment:
    return controls.stepper("ante", ante, ANTE_STEPS)


def regions(table: FriendsTable) -> Screen:
    options, seating = table.options, table.seating
    target = controls.stepper("target", options.target, TARGET_STEPS)
    games = (("Pot game", SetOptions(race=False)), ("Race", SetOptions(race=True)))
    clocks = tuple((f"{minutes} min", SetAwayClock(minutes)) for minutes in AWAY_MINUTES)
    return {
        "game": controls.choice("Game", games, chosen=int(options.race)),
        "figure-name": controls.text("Target" if options.race else "Ante"),
        "figure": target if options.race else ante_stepper(options.ante),
        "options": fragment(
            "tables/friends/options",
            options=options,
            variants=tuple(SetOptions(variant=variant) for variant in Variant),
            switch_tops=SetOptions(tops_or_bottoms=not options.tops_or_bottoms),
            switch_equal=SetOptions(equal_turns=not options.equal_turns),
            shared=not seating.one_phone,
            away=controls.choice("Away clock", clocks, AWAY_MINUTES.index(_minutes(table))),
            private=seating.private,
            switch_private=SetPrivate(not seating.private),
        ),
    }


def in_words(options: Options) -> tuple[str, ...]:
    terms = {
        f"Race to {options.target}" if options.race else f"Ante {options.ante}": True,
        "Equal turns": options.race and options.equal_turns,
        f"Qualifiers {options.variant}": True,
        "Tops or bottoms": options.tops_or_bottoms,
    }
    return tuple(term for term, applies in terms.items() if applies)


def terms(table: FriendsTable) -> tuple[str, ...]:
    slower = _minutes(table) != AWAY_MINUTES[0]
    return in_words(table.options) + (f"{_minutes(table)} minutes a move",) * slower


def _minutes(table: FriendsTable) -> int:
    return int(table.seating.away_after // 60)
