"""Every claim of every reason, held against the position by the plain solver."""

from collections import Counter
from random import Random

import pytest

from coach.explain import claims
from coach.explain.advice_text import why_not
from coach.explain.reasons import LONGEST, grounds, objection, reason
from coach.parsing import read_dice
from coach.solver.ranking import advise
from coach.solver.situations import Situation
from tests.coach import plain
from tests.coach.goals import GOALS


class Facts:
    """One position and the coach's keep, with everything else worked out by the plain solver."""

    def __init__(self, solver, kept, roll, keep):
        self.solver, self.roll, self.keep, self.to_beat = solver, roll, keep, solver.to_beat
        self.before = solver.start.keep(kept)
        self.after = self.before.keep(keep)
        self.best = solver.figures(self.after)
        self.thrown = list(roll)
        for face in keep:
            self.thrown.remove(face)
        self.taken = tuple(face for face in self.before.needed if face in keep)

    @property
    def reach(self):
        return max(reach(self.before.keep(keep)) for keep in plain.keeps(self.roll))

    @property
    def scoring(self):
        return set(Counter(self.keep) - Counter(self.taken))

    @property
    def need(self):
        assert not self.after.needed
        return self.to_beat + 1 - self.after.points

    def figures(self, keep):
        return self.solver.figures(self.before.keep(keep))

    def changed(self, die, stays):
        """The keep with the coach's mind changed about a die, which must be as it is named."""
        assert 1 <= die.nth <= die.of == self.roll.count(die.face)
        assert die.nth == self.keep.count(die.face) + (0 if stays else 1)
        if not stays:
            return (*self.keep, die.face)
        place = self.keep.index(die.face)
        assert len(self.keep) > 1
        return self.keep[:place] + self.keep[place + 1 :]

    def rival(self, die, stays):
        return self.figures(self.changed(die, stays))


def reach(state):
    free = state.loose - len(state.needed)
    return state.points + 6 * free if free >= 0 else 0


def check(claim, at):
    match claim:
        case claims.CannotQualify(needed, dice):
            assert (at.reach, needed, dice) == (0, at.before.needed, len(at.roll))
            assert dice < len(needed) or not set(needed) & set(at.roll)
            assert dice <= 2
        case claims.Cooked(most, to_beat):
            assert 0 < most == at.reach < to_beat == at.to_beat
        case claims.ForTheAverage():
            assert at.best.win == 0
            assert at.best.average == max(at.figures(k).average for k in plain.keeps(at.roll))
        case claims.OnlyATie(to_beat):
            assert to_beat == at.to_beat == at.reach == reach(at.after)
            assert at.best.beat == 0 < at.best.tie
        case claims.LastDie():
            assert len(at.roll) == 1
        case claims.Makes(score, to_beat):
            assert (at.after, to_beat) == ((0, (), score), at.to_beat)
            assert to_beat is None or score >= to_beat
        case claims.NoBetterToRoll(worth, chasing):
            assert chasing == (at.to_beat is not None)
            figure = "win" if chasing else "average"
            others = [at.figures(keep) for keep in plain.keeps(at.roll) - {at.roll}]
            assert worth == max(getattr(other, figure) for other in others)
            assert worth <= getattr(at.best, figure)
        case claims.TakesQualifiers(taken, still_needed, with_sixes):
            assert () != taken == at.taken
            assert still_needed == at.after.needed
            assert at.scoring == ({6} if with_sixes else set())
        case claims.SixesStay():
            assert (at.before.needed, at.scoring) == ((), {6})
        case claims.OneMustStay(face, unseen):
            assert at.keep == (face,) == (max(at.roll),)
            assert unseen == at.before.needed
            assert not set(unseen) & set(at.roll)
        case claims.WorthTheRisk(die, win, win_without):
            other = at.rival(die, stays=True)
            assert at.best.win == win > win_without == other.win
            assert at.best.qualify < other.qualify
        case claims.WorthRolled(die, worth, rerolls):
            stays = worth < die.face
            gain = at.best.average - at.rival(die, stays).average
            assert (at.to_beat, at.after.needed) == (None, ())
            assert rerolls == (at.after.loose + stays > 1)
            assert 0 < gain == abs(worth - die.face)
        case claims.EasierWith(die, need, dice):
            assert (need, dice) == (at.need, at.after.loose)
            without = at.before.keep(at.changed(die, stays=True))
            assert without == (dice + 1, (), at.after.points - die.face)
            assert at.best.beat > at.solver.figures(without).beat
        case claims.CanWait(thrown, to_beat, only_a_tie, qualify):
            assert () != thrown == tuple(face for face in at.after.needed if face in at.thrown)
            assert (to_beat, qualify) == (at.to_beat, at.best.qualify)
            assert only_a_tie == (at.reach == to_beat) == (at.best.beat == 0)
            assert not only_a_tie or at.scoring <= {6}
            # "High dice": the scoring dice to come must do better than the 3.5 of a plain roll.
            assert to_beat + 1 - at.after.points > 3.5 * (at.after.loose - len(at.after.needed))
            safest = max(map(at.figures, plain.keeps(at.roll)), key=lambda keep: keep.qualify)
            assert safest.qualify > qualify
            assert safest.win < at.best.win
        case claims.MustFind(needed, qualify):
            assert (needed, qualify) == (at.after.needed, at.best.qualify)
            assert len(needed) == len(at.thrown)
        case claims.Hunts(die, needed, qualify, qualify_with):
            assert () != needed == at.after.needed
            assert len(at.thrown) > 1
            assert at.best.qualify == qualify > qualify_with == at.rival(die, stays=False).qualify
        case claims.WouldSpoil(die, cooks):
            other = at.rival(die, stays=False)
            assert other.beat == 0
            assert cooks == (other.tie == 0)
            assert at.best.win > 0 if cooks else at.best.beat > 0
        case claims.BelowPace(die, to_beat, need, dice):
            assert (to_beat, need, dice) == (at.to_beat, at.need, at.after.loose)
            assert die.face < need / dice <= 6
            assert at.rival(die, stays=False) < at.best
        case claims.CutsWin(die, stays, best, other):
            assert at.best.win == best > other == at.rival(die, stays).win
        case claims.CutsAverage(die, stays, same_win, best, other):
            rival = at.rival(die, stays)
            assert at.best.average == best > other == rival.average
            assert same_win == (at.to_beat is not None)
            assert rival.win == at.best.win
        case _:
            pytest.fail(f"Nothing checks {claim!r}.")


@pytest.mark.parametrize(("variant", "to_beat"), GOALS)
def test_every_claim_is_true_of_its_position(variant, to_beat):
    solver = plain.solved(variant.qualifiers, to_beat)
    for kept, roll in plain.positions(variant.qualifiers):
        advice = advise(kept, roll, variant, to_beat)
        said = grounds(advice)
        assert 1 <= len(said) <= 2
        assert len(" ".join(map(str, said))) <= LONGEST
        facts = Facts(solver, kept, roll, advice.best)
        for claim in said:
            check(claim, facts)


@pytest.mark.parametrize(
    ("kept", "roll", "to_beat", "said"),
    [
        (
            "",
            "123356",
            20,
            "The 1 can wait: beating 20 takes high dice, and you still qualify 80% of the time."
            " Keeping the 1 too would cut Win from 54.3% to 48.9%.",
        ),
        (
            "5",
            "44666",
            22,
            "Throw the 4 back: beating 22 takes high dice, though you qualify only 42% of the time."
            " Keeping a 4 too would cut Win from 20.0% to 19.0%.",
        ),
        (
            "66",
            "1116",
            24,
            "Throw the 1 back: only 6s can even tie 24, though you qualify only 36% of the time."
            " Keeping a 1 too would cut Win from 7.7% to 6.9%.",
        ),
        (
            "",
            "123356",
            None,
            "Take the 1 now, and only the 4 is left to find."
            " The rest hunt the 4: keeping the 6 too would cut Qualify from 94% to 84%.",
        ),
        (
            "124",
            "256",
            None,
            "The 5 stays: with rerolls, it would be worth only 4.7 on average."
            " The 2 goes back: rolled again, it is worth 3.5 on average.",
        ),
        (
            "14",
            "2356",
            None,
            "Both qualifiers are in, and no die scores more than a 6."
            " The 5 goes back: with rerolls, it is worth 5.2 on average.",
        ),
        ("16", "4456", None, "That makes 21. Rolling on would average 20.5 at best."),
        (
            "146",
            "455",
            20,
            "That makes 20: a tie, which counts as half a win."
            " Rolling on gives a Win of 42.1% at best.",
        ),
        (
            "14666",
            "4",
            20,
            "The last die has to stay."
            " That makes 22, which beats 20: the win is certain, so take it.",
        ),
        (
            "14",
            "3336",
            20,
            "Both qualifiers are in, and no die scores more than a 6."
            " Beating 20 takes 15 more from 3 dice, and a 3 is below that pace.",
        ),
        (
            "1",
            "14566",
            18,
            "The 5 stays: to win, 2 more from one die is easier than 7 from two."
            " Keeping the 1 too would leave a tie at best.",
        ),
        (
            "4",
            "35666",
            24,
            "A 24 can only be tied, and only with four 6s."
            " Keeping a third 6 risks a no quali, but lifts Win from 4.8% to 6.9%.",
        ),
        (
            "4566",
            "36",
            None,
            "No 1 showed and one die must stay, so keep the highest."
            " The other die must find the 1: a 17% chance.",
        ),
        (
            "144",
            "355",
            17,
            "Rolling a second 5 again has the same Win, but averages 17.2, not 17.5."
            " Keeping the 3 too would leave a tie at best.",
        ),
        (
            "142",
            "236",
            24,
            "The hand is cooked: 20 is the most it can make, short of 24."
            " With no Win left, this keep has the best Average.",
        ),
        (
            "3355",
            "56",
            None,
            "One of these dice must stay and neither is a 1 or a 4, so this hand cannot qualify.",
        ),
    ],
)
def test_claims_print_their_facts(kept, roll, to_beat, said):
    assert reason(advise(read_dice(kept), read_dice(roll), to_beat=to_beat)) == said


@pytest.mark.slow
@pytest.mark.parametrize(("variant", "to_beat"), GOALS)
def test_an_objection_is_true_and_is_about_the_keep_that_was_made(variant, to_beat):
    solver = plain.solved(variant.qualifiers, to_beat)
    for kept, roll in Random(1).sample(list(plain.positions(variant.qualifiers)), 300):
        advice = advise(kept, roll, variant, to_beat)
        facts = Facts(solver, kept, roll, advice.best)
        for keep in filter(advice.cost, advice.keeps):
            match claim := objection(advice, keep):
                case None:
                    continue
                case claims.GivesUp(most):
                    assert most == reach(facts.before.keep(keep)) < (to_beat or 1)
                    continue
                case claims.CanWait(thrown):
                    assert set(thrown) & set(keep)
                case claims.TakesQualifiers(taken):
                    assert set(taken) - set(keep)
            if die := getattr(claim, "die", None):
                stays = die.nth == advice.best.count(die.face)
                assert sorted(facts.changed(die, stays)) == list(keep)
            check(claim, facts)


def test_keeping_the_1_alone_is_answered_with_that_keeps_figure():
    assert why_not((1,), (), read_dice("125566"), Situation(to_beat=20)) == (
        "The 1 can wait: beating 20 takes high dice, and you still qualify 80% of the time."
        " The best keep’s Win is 54.3%, against 45.4% by keeping the 1 alone."
    )
