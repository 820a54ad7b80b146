"""Picks the one or two claims that best explain why a roll's best keep is best."""

from collections import Counter
from collections.abc import Iterator

from coach.explain import claims
from coach.explain.claims import Claim, Die
from coach.solver.goals import Outlook
from coach.solver.ranking import Advice
from tables.language import formats
from tables.rules.hand import NO_QUALI, PERFECT, missing, reach
from tables.rules.values import Face, Faces

LONGEST = 150
"""The characters that fit on the coach's card."""

_ABOUT_ONE_DIE = (
    claims.WorthTheRisk
    | claims.WorthRolled
    | claims.EasierWith
    | claims.Hunts
    | claims.WouldSpoil
    | claims.BelowPace
)


def reason(advice: Advice) -> str:
    return formats.sentences(grounds(advice))


def grounds(advice: Advice) -> list[Claim]:
    """Returns the strongest claim, and a second if both fit on the coach's card."""
    first, *others = _Choice(advice).claims()
    return [first, *[claim for claim in others if len(f"{first} {claim}") <= LONGEST][:1]]


def objection(advice: Advice, keep: Faces) -> Claim | None:
    """What is wrong with this very keep, if there is more to say than its figure."""
    return next(_Choice(advice).objections(keep), None)


def _without(dice: Faces, removed: Faces) -> Faces:
    return tuple(sorted((Counter(dice) - Counter(removed)).elements()))


class _Choice:
    """The best keep, seen against its nearest rivals: one die more, and one die fewer."""

    def __init__(self, advice: Advice) -> None:
        self.advice, self.hand, self.to_beat = advice, advice.hand, advice.to_beat
        self.keep, self.figures = advice.best, advice.keeps[advice.best]
        self.after = self.hand.keep(self.keep)
        self.needed = missing(self.hand.kept, self.hand.variant)
        self.still_needed = missing(self.after.kept, self.hand.variant)
        self.taken = _without(self.needed, self.still_needed)
        self.scoring = _without(self.keep, self.taken)
        self.thrown = _without(self.hand.roll, self.keep)

    def claims(self) -> Iterator[Claim]:
        best_score = self.hand.reach
        if best_score == NO_QUALI:
            yield claims.CannotQualify(self.needed, self.hand.loose)
        elif self.to_beat is not None and best_score < self.to_beat:
            yield claims.Cooked(best_score, self.to_beat)
            if len(self.advice.keeps) > 1:
                yield claims.ForTheAverage()
        elif self.thrown:
            yield from self.why_roll(only_a_tie=best_score == self.to_beat)
        else:
            yield from self.why_stop()

    def objections(self, keep: Faces) -> Iterator[Claim]:
        too_many, too_few = _without(keep, self.keep), _without(self.keep, keep)
        best_score, its_reach = self.hand.reach, self.hand.keep(keep).reach
        if not self.thrown or best_score < (self.to_beat or 1):
            yield next(self.claims())
        if its_reach < (self.to_beat or 1) <= self.after.reach:
            yield claims.GivesUp(its_reach, self.to_beat)
        if self.to_beat is not None and set(too_many) & set(self.still_needed):
            yield next(self.why_roll(only_a_tie=best_score == self.to_beat))
        if len(too_many + too_few) == 1 and self.thrown:
            # A claim about the one die that differs compares the best keep with this very keep.
            die = self.die((too_many + too_few)[0], stays=bool(too_few))
            for claim in self.why_roll(only_a_tie=False):
                if isinstance(claim, _ABOUT_ONE_DIE) and claim.die == die:
                    yield claim
        if set(self.taken) - set(keep) and set(self.scoring) <= {6}:
            yield claims.TakesQualifiers(self.taken, self.still_needed, bool(self.scoring))
        if set(too_few) == set(self.scoring) == {6} and not self.needed:
            yield claims.SixesStay()

    def why_stop(self) -> Iterator[Claim]:
        score = self.after.score
        _, *others = (figures.worth for figures in self.advice.keeps.values())
        if not others:
            yield claims.LastDie()
        yield claims.Makes(score, self.to_beat)
        if others and score < PERFECT and self.to_beat in (None, score):
            yield claims.NoBetterToRoll(max(others), chasing=self.to_beat is not None)

    def why_roll(self, only_a_tie: bool) -> Iterator[Claim]:
        passed_up = tuple(face for face in self.still_needed if face in self.thrown)
        if passed_up and self.to_beat is not None:
            yield claims.CanWait(passed_up, self.to_beat, only_a_tie, self.figures.qualify)
            yield self.compared(self.die(passed_up[0], stays=False), stays=False)
        elif only_a_tie:
            yield claims.OnlyATie(self.hand.reach)
            # That already says why any face below 6 goes back.
            yield self.why_back() if 6 in self.thrown else self.why_kept()
        else:
            yield self.why_kept()
            yield self.why_back()
            yield self.compared(self.die(self.thrown[-1], stays=False), stays=False)

    def why_kept(self) -> Claim:
        """Explains the lowest scoring die kept, which is the one that a player would doubt."""
        only_sixes = set(self.scoring) <= {6}
        if not self.scoring or (only_sixes and self.taken and not self.still_needed):
            return claims.TakesQualifiers(self.taken, self.still_needed, bool(self.scoring))
        if only_sixes and not self.needed:
            return claims.SixesStay()
        if self.keep == (max(self.hand.roll),):
            return claims.OneMustStay(self.keep[0], self.needed)
        die = self.die(self.scoring[0], stays=True)
        best, other = self.figures, self.rival(die, stays=True)
        if best.chase and other.chase and best.worth > other.worth:
            if best.qualify < other.qualify:
                return claims.WorthTheRisk(die, best.worth, other.worth)
            if self.to_beat and not self.still_needed and best.chase.beat > other.chase.beat:
                return claims.EasierWith(die, self.need(self.to_beat), self.after.loose)
        if not best.chase and not self.still_needed:
            return claims.WorthRolled(die, other.average - best.average + die.face, rerolls=True)
        return self.compared(die, stays=True)

    def why_back(self) -> Claim:
        """Explains the highest die rerolled, which is the one that a player would want to keep."""
        if len(self.thrown) == len(self.still_needed):
            return claims.MustFind(self.still_needed, self.figures.qualify)
        die = self.die(self.thrown[-1], stays=False)
        best, other = self.figures, self.rival(die, stays=False)
        if self.to_beat is not None:
            reach_if_kept = reach((*self.after.kept, die.face), self.hand.variant)
            if reach_if_kept <= self.to_beat and reach_if_kept < self.after.reach:
                return claims.WouldSpoil(die, cooks=reach_if_kept < self.to_beat)
            need, dice = self.need(self.to_beat), self.after.loose
            if not self.still_needed and die.face * dice < need:
                return claims.BelowPace(die, self.to_beat, need, dice)
        elif not self.still_needed:
            worth = best.average - other.average + die.face
            return claims.WorthRolled(die, worth, rerolls=len(self.thrown) > 1)
        if best.qualify > other.qualify:
            return claims.Hunts(die, self.still_needed, best.qualify, other.qualify)
        return self.compared(die, stays=False)

    def need(self, to_beat: int) -> int:
        """With both qualifiers in, the points that the dice still to roll must add to beat it."""
        return to_beat + 1 - (self.after.reach - 6 * self.after.loose)

    def die(self, face: Face, *, stays: bool) -> Die:
        """The last die of this face to stay, or the first to go back."""
        return Die(face, self.keep.count(face) + (not stays), self.hand.roll.count(face))

    def rival(self, die: Die, *, stays: bool) -> Outlook:
        """The figures if the coach changed its mind about this one die."""
        other = _without(self.keep, (die.face,)) if stays else (*self.keep, die.face)
        return self.advice.outlook(other)

    def compared(self, die: Die, *, stays: bool) -> Claim:
        best, other = self.figures, self.rival(die, stays=stays)
        if best.chase and best.worth != other.worth:
            return claims.CutsWin(die, stays, best.worth, other.worth)
        return claims.CutsAverage(die, stays, best.chase is not None, best.average, other.average)
