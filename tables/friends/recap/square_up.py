"""Who hands how many chips to whom, in as few hand-overs as can be found."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from tables.rules.seating.state import SEATS, Who
from tables.rules.values import Chips, Value

# The exact search is exponential, so larger groups are first reduced greedily to this size.
SEARCHED = SEATS


class Payment(Value, frozen=True):
    giver: Who
    taker: Who
    chips: Chips


def square_up(nets: Mapping[Who, Chips]) -> list[Payment]:
    """Losers pay winners. The list is the shortest possible for up to 12 unsettled players."""
    unsettled = {who: net for who, net in nets.items() if net}
    hand_overs = list(_settle(unsettled, leaving=SEARCHED))
    for group in _zero_sum_groups(unsettled):
        hand_overs += _settle(group, leaving=0)
    return sorted(hand_overs, key=lambda each: (nets[each.giver], each.giver.seat, -each.chips))


def _settle(nets: dict[Who, Chips], leaving: int) -> Iterator[Payment]:
    """Settle greedily until at most `leaving` players remain in `nets`, which is mutated.

    Opposite nets are paired first, because one payment then settles two players.
    """
    by_net: defaultdict[Chips, list[Who]] = defaultdict(list)
    for who, net in nets.items():
        by_net[net].append(who)
    while len(nets) > leaving:
        matched = max((net for net in by_net if -net in by_net), default=0)
        down, up = (-matched, matched) if matched else (min(by_net), max(by_net))
        best = Payment(by_net[down][-1], by_net[up][-1], min(-down, up))
        yield best
        for who, change in (best.giver, best.chips), (best.taker, -best.chips):
            net = nets.pop(who)
            by_net[net].pop()
            if not by_net[net]:
                del by_net[net]
            if net + change:
                nets[who] = net + change
                by_net[net + change].append(who)


def _zero_sum_groups(nets: Mapping[Who, Chips]) -> Iterator[dict[Who, Chips]]:
    """Split the players into as many zero-sum groups as possible. Each group saves a payment."""
    people = {1 << place: who for place, who in enumerate(nets)}
    # Indexed by a bitmask of players: their total net, and the most zero-sum groups among them.
    sums, most = [0], [0]
    for mask in range(1, 1 << len(people)):
        first = mask & -mask
        sums.append(sums[mask ^ first] + nets[people[first]])
        most.append(max(most[mask ^ bit] for bit in people if mask & bit) + (sums[mask] == 0))

    remaining, group = len(sums) - 1, {}
    while remaining:
        _, bit = max((most[remaining ^ bit], bit) for bit in people if remaining & bit)
        group[people[bit]] = nets[people[bit]]
        remaining ^= bit
        if sums[remaining] == 0:
            yield group
            group = {}
