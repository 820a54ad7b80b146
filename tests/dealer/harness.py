"""Dealer games with scripted dice, whose wallets are what the transfers so far make them."""

from dealer.rules.bets import Bet
from dealer.rules.game import DealerAloneGame, DealerTableGame
from dealer.rules.messages import SetBet, SetSideBet, Settled
from dealer.rules.wallet import STARTS_WITH
from tables.rules.hand import Hand
from tables.rules.ledger import HOUSE, bets_account, wallet_account
from tests.tables.rules.harness import Table, player_id

SIDES = tuple(bet for bet in Bet if bet is not Bet.MAIN)
# Hands that are kept whole, by their score. The dealer keeps those from 20 up whole too.
SCORING = {0: "222333", 15: "142355", 19: "144555", 20: "145555", 21: "145556", 23: "145666"}
# All that the dealer rolls on the way to these scores, when it plays to the end.
DEALER_ROLLS = {
    0: "222333 22222 2222 222 22",
    19: "146661 1",
    20: "145555",
    21: "145556",
    24: "146666",
}


class Dealer(Table):
    game = DealerTableGame()

    @property
    def funds(self):
        owners = self.seating.owners.values() if hasattr(self, "state") else ()
        wallets = {wallet_account(p): STARTS_WITH + self.ledger[wallet_account(p)] for p in owners}
        return _Funds(wallets | {bets_account(p): self.ledger[bets_account(p)] for p in owners})

    def hand_of(self, name):
        playing = self.state.has_hand_to_play(self.seat_id(name))
        return self.play_of(name).hand if playing else Hand()

    def stamp(self, name):
        round_id = self.state.round_id + (not self.state.in_play)
        return round_id, self.seat_id(name), self.hand_of(name).step

    def play_of(self, name):
        return self.state.play_of(self.seat_id(name))

    def chips(self, name="Ann"):
        return self.funds.get(wallet_account(player_id(name)), 0)

    def leave_with(self, chips, name="Ann"):
        """As if the rest had been won or lost at another table."""
        change = chips - self.chips(name)
        self.ledger.update({wallet_account(player_id(name)): change, HOUSE: -change})

    def bet(self, main=None, *sides, name="Ann"):
        if main is not None:
            self.send(name, SetBet(main))
        for side in sides:
            self.send(name, SetSideBet(side, on=True))

    def score(self, score, name="Ann"):
        self.play_as(name, "146666" if score == 24 else "{0}/{0}".format(SCORING[score]))

    def dealer_rolls(self, rolls):
        """Let the dealer finish the round, with exactly these rolls."""
        self.dice.script(rolls)
        while self.state.round.dealers_turn:
            self.tick()
        assert not self.state.in_play
        assert not self.dice.waiting, "the dealer stopped before its script did"

    def gains(self, name="Ann"):
        settled = [event for event in self.told(Settled) if event.who.seat == self.seat_id(name)]
        return [(event.bet, event.gain) for event in settled]


class Alone(Dealer):
    game = DealerAloneGame()

    def __init__(self, names="Ann", dice=None):
        super().__init__(names.split()[0], dice)


class _Funds(dict):
    """The bank opens a wallet for a newcomer as they arrive."""

    def get(self, account, default):
        return super().get(account, STARTS_WITH if account.startswith("wallet:") else default)


def started(names="Ann Bob Cy"):
    table = Dealer(names)
    table.ready(*names.split())
    return table
