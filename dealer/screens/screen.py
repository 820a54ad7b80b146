"""Puts the felt together for a player and for a big screen, and describes it to everyone else."""

from dealer.rules.game import is_watching
from dealer.rules.messages import SetBet
from dealer.rules.state import DealerTable
from dealer.screens import dock, felt, players, words
from tables.language import formats
from tables.language.current import gettext as _
from tables.rules.game import View
from tables.rules.hand import Variant
from tables.rules.values import SeatId
from tables.screens import controls, frame, lessons
from tables.screens.fragments import LAYOUT, Fragment, Screen, fragment, printed
from tables.screens.invitation import Address, Description
from tables.screens.words import table_name


def screen(view: View[DealerTable], address: Address) -> Screen:
    table, me, shared = view.state, view.seat, not view.state.seating.solo
    hosting = shared and view.hosting
    drawn = {
        LAYOUT: fragment(
            "dealer/felt",
            print=felt.printed_rules(),
            set_bet=SetBet(""),
            shared=shared,
            hosting=hosting,
        ),
        "bar": _bar(view, address),
        "chips": controls.text(formats.number(table.purses[me.id].chips)),
        "statement-loader": _statement_loader(table, me.id),
        **_for_everyone(view),
        **felt.players_side(table, me.who),
        "action": dock.action(table, me),
    }
    if shared:
        drawn["react"] = frame.react(is_watching(table, me.id))
    return drawn | players.for_the_host(view) if hosting else drawn


def big_screen(view: View[DealerTable]) -> Screen:
    return {
        LAYOUT: fragment("dealer/big_screen", print=felt.printed_rules()),
        **_for_everyone(view),
    }


def spectate(view: View[DealerTable], address: Address) -> Screen | None:
    """Returns None before the first round, so that a visitor sees who is seated instead."""
    layout = fragment("dealer/watched", print=felt.printed_rules())
    return {LAYOUT: layout, **_for_everyone(view)} if view.state.round_id else None


def describe(table: DealerTable) -> Description:
    progress = (
        _("Round {number}").format(number=table.round_id) if table.in_play else _("Taking bets")
    )
    return Description(table.stage, progress, (_("Against the dealer"), words.limits()))


def lesson(table: DealerTable) -> Fragment:
    return lessons.lesson(Variant.ONE_FOUR, _("Score more than the dealer, and you win your bet."))


def _for_everyone(view: View[DealerTable]) -> Screen:
    table = view.state
    drawn = felt.dealers_side(table, view.me)
    drawn["waiting"] = controls.text(dock.waiting(table, view.me))
    if table.seating.solo:
        return drawn
    return drawn | {"players": players.company(view), "clock": dock.clock(table, view.me)}


def _statement_loader(table: DealerTable, me: SeatId) -> Fragment:
    """This fragment changes with every new transfer, which makes an open statement reload."""
    own = table.play_of(me)
    latest = table.purses[me].chips, table.round_id, len(own.gains) if own else 0
    return fragment("dealer/felt#statement_loader", latest=printed(latest))


def _bar(view: View[DealerTable], address: Address) -> Fragment:
    own = view.state.play_of(view.seat.id)
    at_stake = sum(own.open_stakes.values()) if own else 0
    warning = (
        _("You forfeit the {chips} chips that are still in play.").format(chips=at_stake)
        if at_stake
        else ""
    )
    if not (warning or view.state.seating.solo):
        warning = frame.leave_warning(view)
    subtitle = words.limits() if view.state.seating.solo else table_name(address.code)
    return frame.bar(_("The dealer"), subtitle, warning=warning)
