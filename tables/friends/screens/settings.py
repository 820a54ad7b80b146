"""The host's choices, as controls and in words."""

from typing import Any, NamedTuple, get_args

from django.utils.translation import gettext_noop

from tables.friends.rules.commands import SetOptions
from tables.friends.rules.state import ANTES, TARGETS, FriendsTable, Length, Options
from tables.friends.rules.waiting_room import standard_rules
from tables.language.current import gettext as _
from tables.language.current import ngettext, per_language, pgettext
from tables.rules.bots import Pace
from tables.rules.hand import Variant
from tables.rules.moves import Tie
from tables.rules.seating.commands import SetPrivate
from tables.rules.seating.state import AWAY_MINUTES
from tables.rules.values import Chips
from tables.screens import controls, lessons, terms
from tables.screens.fragments import Fragment, Screen, fragment

ANTE_STEPS = (ANTES[0], 2, 5, 10, 15, 20, 25, 30, 40, 50, 75, 100, 150, 200, 300, 400, ANTES[-1])
TARGET_STEPS = (TARGETS[0], 50, 75, 100, 150, 200, 250, 300, 400, TARGETS[-1])
EQUAL_TURNS = gettext_noop(
    "The last round is played out, and the highest total wins. "
    "Without this, rolling first is a large advantage."
)


class _TieWords(NamedTuple):
    name: str
    meaning: str
    # `term` is listed in the table's rules. `so_far` is shown beside a tied score to beat.
    term: str
    so_far: str


def tie_names() -> dict[Tie, str]:
    return {tie: words.name for tie, words in _ties().items()}


def ante_stepper(ante: Chips) -> Fragment:
    return controls.stepper("ante", ante, ANTE_STEPS)


def regions(table: FriendsTable) -> Screen:
    options, seating = table.options, table.seating
    target = controls.stepper("target", options.target, TARGET_STEPS)
    games = ((_("Pot game"), SetOptions(race=False)), (_("Race"), SetOptions(race=True)))
    private = controls.switch(
        "private", _("Private"), seating.private, SetPrivate(not seating.private)
    )
    return {
        # Translators: The kind of game: for a pot, or a race.
        "game": controls.choice("game", _("Game"), games, chosen=int(options.race)),
        # Translators: The total that wins a race.
        "figure-name": controls.text(_("Target") if options.race else _("Ante")),
        "figure": target if options.race else ante_stepper(options.ante),
        "beside-rules": _option(options, "real_dice", _("Real dice")) if seating.solo else private,
        "rules-chosen": controls.text(
            " · ".join(_chosen(table)) or pgettext("house rules", "Standard")
        ),
        "options": _house_rules_sheet(table),
    }


@per_language(256)
def house_rules(options: Options) -> tuple[str, ...]:
    """Labels for the options that differ from the defaults, except game type, ante and target."""
    for_a_pot = not options.race
    rules = {
        _("Real dice"): options.real_dice,
        # Translators: A race's last round is played out, so that everyone has had as many hands.
        _("Equal turns"): options.race and options.equal_turns,
        terms.qualifiers(options.variant): options.variant is not Options().variant,
        # Translators: A house rule: the last die lands covered, and you call its top or its bottom
        # face.
        _("Tops or bottoms"): options.tops_or_bottoms,
        _ties()[options.tie].term: for_a_pot and options.tie != Options().tie,
        terms.pays_double(options.variant.perfect_hand): for_a_pot and options.double_24,
        terms.rounds(options.length): for_a_pot and options.length,
        _("Relaxed bots"): options.bots == "relaxed" and not options.real_dice,
    }
    return tuple(rule for rule, applies in rules.items() if applies)


def on_the_felt(options: Options) -> tuple[str, ...]:
    """The house rules to print on the felt. "Real dice" is omitted, because it is obvious there."""
    return tuple(rule for rule in house_rules(options) if rule != _("Real dice"))


@per_language(256)
def in_words(options: Options) -> tuple[str, ...]:
    stakes = terms.race_to(options.target) if options.race else terms.ante(options.ante)
    return tuple(dict.fromkeys((stakes, terms.qualifiers(options.variant), *house_rules(options))))


def lesson(options: Options) -> Fragment:
    goal = _("Everyone plays one hand, and the best score takes the pot.")
    if options.race:
        goal = _("Your scores add up, in a race to {target} points.").format(target=options.target)
    return lessons.lesson(options.variant, goal)


def round_title(table: FriendsTable) -> str:
    number, length = table.round_number, 0 if table.options.race else table.options.length
    if table.rolling_off:
        # Translators: A noun: one more hand, played by those who tied.
        return _("Roll-off")
    if table.last_round:
        return _("Last round")
    return (
        _("Round {number} of {length}").format(number=number, length=length)
        if number <= length
        else _("Round {number}").format(number=number)
    )


def if_it_stays_tied(options: Options) -> str:
    return _ties()[options.tie].so_far


def all_terms(table: FriendsTable) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*in_words(table.options), *_chosen(table))))


def _chosen(table: FriendsTable) -> tuple[str, ...]:
    minutes = table.house_rules.away_minutes
    if table.seating.away_after <= 60 * AWAY_MINUTES[0]:
        return house_rules(table.options)
    clock = ngettext("{count} minute a move", "{count} minutes a move", minutes)
    return *house_rules(table.options), clock.format(count=minutes)


def _house_rules_sheet(table: FriendsTable) -> Fragment:
    options, minutes = table.options, table.house_rules.away_minutes
    lengths = {
        terms.rounds(rounds) if rounds else pgettext("no set number of rounds", "Open"): rounds
        for rounds in get_args(Length)
    }
    paces = {name: pace for pace, name in pace_names().items()}
    clocks = tuple(
        (in_minutes(minutes), SetOptions(away_minutes=minutes)) for minutes in AWAY_MINUTES
    )
    double = (
        terms.pays_double(options.variant.perfect_hand),
        _("A perfect hand collects a second ante."),
    )
    equal = _("Equal turns"), _(EQUAL_TURNS)
    tops = _("Tops or bottoms"), _("The last die lands covered. Call a side.")
    return fragment(
        "friends/options",
        options=options,
        ties=tuple((rule.name, SetOptions(tie=tie)) for tie, rule in _ties().items()),
        on_a_tie=_ties()[options.tie].meaning,
        double=_option(options, "double_24", *double),
        length=_choice(options, "length", _("Game length"), lengths),
        equal=_option(options, "equal_turns", *equal),
        variants=tuple(SetOptions(variant=variant) for variant in Variant),
        tops=_option(options, "tops_or_bottoms", *tops),
        pace=_choice(options, "bots", _("Bots’ pace"), paces),
        away=None
        if table.seating.solo
        # Translators: How long the table waits for a player's move.
        else controls.choice("away-clock", _("Away clock"), clocks, AWAY_MINUTES.index(minutes)),
        reset=standard_rules(),
    )


def _choice(options: Options, field: str, label: str, values: dict[str, Any]) -> Fragment:
    choices = tuple((name, SetOptions(**{field: value})) for name, value in values.items())
    return controls.choice(
        field, label, choices, list(values.values()).index(getattr(options, field))
    )


def _option(options: Options, field: str, label: str, note: str = "") -> Fragment:
    on = getattr(options, field)
    return controls.switch(field, label, on, SetOptions().but(**{field: not on}), note)


def in_minutes(count: int) -> str:
    # Translators: Short for minutes.
    return _("{count} min").format(count=count)


def pace_names() -> dict[Pace, str]:
    return {"quick": pgettext("bots’ pace", "Quick"), "relaxed": pgettext("bots’ pace", "Relaxed")}


@per_language()
def _ties() -> dict[Tie, _TieWords]:
    return {
        "push": _TieWords(
            _("Push"), _("Everyone gets their ante back."), _("Ties push"), _("tied: a push so far")
        ),
        "carry-over": _TieWords(
            _("Carry over"),
            _("The pot stays, and everyone antes again."),
            _("Ties carry over"),
            _("tied: it would carry over"),
        ),
        "roll-off": _TieWords(
            _("Roll-off"),
            _("Those tied play another hand for the pot."),
            _("Ties roll off"),
            _("tied: a roll-off so far"),
        ),
        "split": _TieWords(
            _("Split"), _("Those tied share the pot."), _("Ties split"), _("tied: a split so far")
        ),
    }
