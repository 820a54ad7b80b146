"""`python -m bench.my_hands`: the processor time to review a full page of pot hands."""

import sys
from random import Random
from time import process_time

from coach.review.judging import review
from coach.solver.whole_table import SIZES
from tables.rules.hand import Hand
from tables.rules.moves import Contest, HandEnded
from tables.rules.seating.state import Who
from tables.rules.values import SeatId

HANDS = 2000


def random_hand(random: Random) -> HandEnded:
    """At any seat of any table, which is the most that there can be to solve in one variant."""
    hand, seats = Hand(), random.choice(SIZES)
    while hand.loose:
        roll = tuple(random.randint(1, 6) for _ in range(hand.loose))
        hand = hand.but(roll=roll).keep(roll[: random.randint(1, 2)])
    contest = Contest(10, 10 * seats, seats, random.randrange(seats), tied=False)
    return HandEnded(Who(SeatId(1), "Ann", "ivory"), hand, random.randint(17, 24), contest)


if __name__ == "__main__":
    random = Random(1)
    hands = [random_hand(random) for _ in range(HANDS)]
    for visit in "The first time", "After that":
        began = process_time()
        for hand in hands:
            review(hand)
        sys.stdout.write(f"{visit}: {process_time() - began:.2f} s\n")
