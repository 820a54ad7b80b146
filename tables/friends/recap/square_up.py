"""Who hands how many chips to whom, in as few hand-overs as can be found."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from tables.rules.seating.state import SEATS, Who
from tables.rules.values import Chips, Value

# The search doubles with each player. Only a table with leavers has more than this to settle.
SEARCHED = SEATS


class HandOver(Value, frozen=True):
    giver: Who
    taker: Who
    chips: Chips


def square_up(nets: Mapping[Who, Chips]) -> list[HandOver]:
    """Only losers give and only winners take. For up to 12 of them, no list is shorter."""
    unsettled = {who: net for who, net in nets.items() if net}
    hand_overs = list(_settle(unsettled, leaving=SEARCHED))
    for circle in _circles(unsettled):
        hand_overs += _settle(circle, leaving=0)
    return sorted(hand_overs, key=lambda each: (nets[each.giver], each.giver.seat, -each.chips))


def _settle(nets: dict[Who, Chips], leaving: int) -> Iterator[HandOver]:
    """Takes players out of `nets` until so few are left: two at once if possible, or else one."""
    with_net: defaultdict[Chips, list[Who]] = defaultdict(list)
    for who, net in nets.items():
        with_net[net].append(who)
    while len(nets) > leaving:
        matched = max((net for net in with_net if -net in with_net), default=0)
        down, up = (-matched, matched) if matched else (min(with_net), max(with_net))
        best = HandOver(with_net[down][-1], with_net[up][-1], min(-down, up))
        yield best
        for who, change in (best.giver, best.chips), (best.taker, -best.chips):
            net = nets.pop(who)
            with_net[net].pop()
            if not with_net[net]:
                del with_net[net]
            if net + change:
                nets[who] = net + change
                with_net[net + change].append(who)


def _circles(nets: Mapping[Who, Chips]) -> Iterator[dict[Who, Chips]]:
    """The most groups that can each settle among themselves. Every group saves a hand-over."""
    people = {1 << place: who for place, who in enumerate(nets)}
    # For each set of people, as bits: its sum, and the most such groups that fit in it.
    sums, most = [0], [0]
    for group in range(1, 1 << len(people)):
        first = group & -group
        sums.append(sums[group ^ first] + nets[people[first]])
        most.append(max(most[group ^ bit] for bit in people if group & bit) + (sums[group] == 0))

    left, circle = len(sums) - 1, {}
    while left:
        _, bit = max((most[left ^ bit], bit) for bit in people if left & bit)
        circle[people[bit]] = nets[people[bit]]
        left ^= bit
        if sums[left] == 0:
            yield circle
            circle = {}
