"""The figures for the dealer's section of How to play."""

from django import template

from coach.explain.words import percent
from coach.solver.dealer import STANDS_ON
from dealer import edges
from dealer.rules.bets import PAYS, SIDE_STAKE
from dealer.rules.betting import STARTS_AFTER
from dealer.rules.rounds import MOVE_WITHIN
from dealer.rules.wallet import STARTS_WITH, TOP_UP
from dealer.screens.words import name_of, odds, wins_when
from tables.rules.main_bet import MAIN_BETS, PERFECT_PAYS

register = template.Library()


@register.simple_tag
def dealer_figures() -> dict[str, object]:
    return {
        "bets": [
            (name_of(bet), wins_when(bet), odds(PAYS[bet]), percent(edge))
            for bet, edge in edges.edges().items()
        ],
        "stands_on": STANDS_ON,
        "stands": percent(edges.dealer_stands()),
        "misses": percent(edges.dealer_misses()),
        "perfect_pays": odds(PERFECT_PAYS),
        "smallest": MAIN_BETS[0],
        "largest": MAIN_BETS[-1],
        "side_stake": SIDE_STAKE,
        "starts_with": STARTS_WITH,
        "top_up": TOP_UP,
        "starts_after": STARTS_AFTER,
        "move_within": MOVE_WITHIN,
    }
