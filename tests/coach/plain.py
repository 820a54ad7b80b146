"""A plain recursive solver, which shares no code with the coach, to hold it against."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import combinations, combinations_with_replacement
from math import factorial, lcm, prod
from typing import NamedTuple

Dice = tuple[int, ...]


class State(NamedTuple):
    loose: int
    needed: Dice
    points: int

    def keep(self, dice: Dice) -> "State":
        needed = tuple(face for face in self.needed if face not in dice)
        sockets = sum(self.needed) - sum(needed)
        return State(self.loose - len(dice), needed, self.points + sum(dice) - sockets)


class Figures(NamedTuple):
    """In this order, so that the greater tuple is the better keep."""

    win: Fraction
    average: Fraction
    qualify: Fraction
    beat: Fraction
    tie: Fraction


def rolls(dice: int) -> Iterator[Dice]:
    return combinations_with_replacement(range(1, 7), dice)


@cache
def keeps(roll: Dice) -> set[Dice]:
    return {keep for size in range(1, len(roll) + 1) for keep in combinations(roll, size)}


@cache
def chance(roll: Dice) -> Fraction:
    orders = factorial(len(roll)) // prod(map(factorial, Counter(roll).values()))
    return Fraction(orders, 6 ** len(roll))


class Plain:
    def __init__(self, qualifiers: Dice, to_beat: int | None) -> None:
        self.start = State(6, qualifiers, 0)
        self.to_beat = to_beat
        self.known: dict[State, Figures] = {}

    def after(self, kept: Dice) -> Figures:
        return self.figures(self.start.keep(kept))

    def figures(self, state: State) -> Figures:
        if state not in self.known:
            self.known[state] = self.rolled(state) if state.loose else self.ended(state)
        return self.known[state]

    def ended(self, state: State) -> Figures:
        score = 0 if state.needed else state.points
        beat = Fraction(self.to_beat is not None and score > self.to_beat)
        tie = Fraction(score == self.to_beat)
        return Figures(beat + tie / 2, Fraction(score), Fraction(not state.needed), beat, tie)

    def rolled(self, state: State) -> Figures:
        totals = [Fraction(0)] * len(Figures._fields)
        for roll in rolls(state.loose):
            for n, figure in enumerate(self.best(state, roll)):
                totals[n] += chance(roll) * figure
        return Figures(*totals)

    def best(self, state: State, roll: Dice) -> Figures:
        everything = self.figures(state.keep(roll))
        if everything.win == 1:
            return everything
        return max(self.figures(state.keep(keep)) for keep in keeps(roll))


@cache
def solved(qualifiers: Dice, to_beat: int | None) -> Plain:
    return Plain(qualifiers, to_beat)


@cache
def positions(qualifiers: Dice) -> list[tuple[Dice, Dice]]:
    """Every position, as some kept dice that make its state, and a roll."""
    start = State(6, qualifiers, 0)
    states = {start.keep(kept): kept for size in range(6) for kept in rolls(size)}
    return [(kept, roll) for state, kept in states.items() for roll in rolls(state.loose)]


@cache
def _choices(state: State) -> list[tuple[int, set[State]]]:
    """For each roll: the ways that it can land, and the states that its keeps lead to."""
    return [
        (int(chance(roll) * 6**state.loose), {state.keep(keep) for keep in keeps(roll)})
        for roll in rolls(state.loose)
    ]


@cache
def chances(payoffs: tuple[Fraction, ...]) -> dict[int, Fraction]:
    """The chance of each score in 1-4, playing for these payoffs by score, then for the average."""
    scale = 6**21 * lcm(*(Fraction(payoff).denominator for payoff in payoffs))

    def score(state: State) -> int:
        return 0 if state.needed else state.points

    @cache
    def worth(state: State) -> tuple[int, ...]:
        if not state.loose:
            return int(payoffs[score(state)] * scale), score(state) * scale, 0
        best = [(ways, max(map(worth, after))) for ways, after in _choices(state)]
        means = (sum(ways * it[n] for ways, it in best) // 6**state.loose for n in (0, 1))
        return (*means, -state.loose)

    reached, ended = Counter({State(6, (1, 4), 0): 6**21}), Counter[int]()
    while reached:
        times = reached.pop(state := max(reached))
        if not state.loose:
            ended[score(state)] += times
        for ways, after in _choices(state) if state.loose else ():
            reached[max(after, key=worth)] += times * ways // 6**state.loose
    return {ending: Fraction(times, 6**21) for ending, times in ended.items()}
