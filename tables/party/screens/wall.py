"""The big screen's wall, which has a tile for every guest."""

from collections.abc import Iterable, Mapping

from django.utils.safestring import SafeString

from tables.language.current import gettext as _
from tables.language.current import per_language, pgettext
from tables.party.rules.stakes import Need
from tables.party.rules.state import Party, Round
from tables.rules.hand import DICE, Hand
from tables.rules.seating.state import Seat, Who
from tables.rules.values import Face, Faces, SeatId
from tables.screens import seats
from tables.screens.fragments import (
    Fragment,
    Screen,
    drawing_cache,
    fragment,
    joined,
    place_for,
    printed,
)

# Each maps a maximum number of tiles to the number of columns, which sets the tile size.
_LOBBY_COLUMNS = {12: 3, 24: 4, 40: 5, 54: 6, 77: 7}
_ROUND_COLUMNS = {4: 2, 9: 3, 16: 4, 25: 5, 42: 6, 77: 7}
_LEADERBOARD_COLUMNS = {18: 3, 32: 4, 55: 5, 96: 6}
_UNROLLED = (0,) * DICE


def arrivals(party: Party) -> Fragment:
    return _wall([_tile(seat.who) for seat in party.players], _LOBBY_COLUMNS, _("Players"))


def hands(party: Party, round_: Round) -> Screen:
    """Each hand is its own region, so a move resends only that hand and not the whole tile."""
    drawn = {_region(seat.who): _in_play(party, round_, seat) for seat in party.players}
    return {"players": _tiles(tuple(seat.who for seat in party.players)), **drawn}


def behind(party: Party, leaders: Iterable[SeatId]) -> Fragment:
    """Everyone who is not among the leaders, in order, and then those who have yet to play."""
    others = {seat.id for seat in party.players}.difference(leaders)
    tiles = [
        fragment(
            "party/tv/podium#standing",
            place=printed(party.places.get(seat, "–")),
            name=seats.name(party.seating.who(seat)),
            total=printed(party.scores[seat].total if seat in party.places else ""),
        )
        for seat in dict.fromkeys([*party.places, *party.seating.order])
        if seat in others
    ]
    return _wall(tiles, _LEADERBOARD_COLUMNS, _("Everyone else"))


def _wall(tiles: list[Fragment], widths: Mapping[int, int], label: str) -> Fragment:
    widest = max(widths.values()) + 1
    columns = next((columns for most, columns in widths.items() if len(tiles) <= most), widest)
    return fragment("party/tv/round#wall", tiles=joined(tiles), columns=columns, label=label)


@drawing_cache
def _tiles(players: tuple[Who, ...]) -> Fragment:
    return _wall(
        [_tile(who, place_for(_region(who))) for who in players], _ROUND_COLUMNS, _("Players")
    )


def _region(who: Who) -> str:
    return f"hand-{who.seat}"


@per_language(4096)
def _tile(who: Who, hand: str = "") -> Fragment:
    return fragment("party/tv/round#tile", face=seats.face(who), name=seats.name(who), hand=hand)


def _in_play(party: Party, round_: Round, seat: Seat) -> Fragment:
    hand, stakes = round_.hands.get(seat.id), party.stakes
    if hand is None:
        # Translators: A player's status.
        return _hand("away", _("Away") if seat.sitting_out else _("Up next"))
    if stakes and stakes.secret:
        return (
            _hand("secret", pgettext("has finished their hand", "Done"))
            if hand.over
            else _hand("rolling", hand=hand)
        )
    total, need = None, None
    leads = bool(round_.best and round_.best.seat == seat.id)
    if stakes:
        total, need = stakes.totals[seat.id], stakes.needs.get(seat.id)
        leads = 0 < total == stakes.top
        if seat.id == stakes.decider:
            # Translators: This player's hand will decide who wins.
            return _hand("rolling", _("Decides it"), leads=leads, total=total, need=need)
    if not hand.over:
        return _hand("rolling", leads=leads, total=total, need=need, hand=hand)
    style = "scored" if hand.score else "missed"
    return _hand(style, hand.score or _("No quali"), leads=leads, total=total)


@per_language(4096)
def _hand(
    style: str,
    note: str | int = "",
    *,
    leads: bool = False,
    total: int | None = None,
    need: Need | None = None,
    hand: Hand | None = None,
) -> Fragment:
    return fragment(
        "party/tv/hand",
        style=style,
        note=note and printed(note),
        leads=leads,
        total="" if total is None else printed(total),
        need=printed(need.score) if need else "",
        kept=_dice(hand.kept if hand.step else _UNROLLED) if hand else "",
        rolled=_dice(hand.roll) if hand else "",
    )


def _dice(faces: Faces) -> SafeString:
    return joined(map(_die, faces))


@per_language()
def _die(face: Face) -> Fragment:
    return fragment("party/tv/round#die", face=face)
