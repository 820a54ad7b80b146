"""Against the dealer: the bets, the game, the wallet and the house edge."""
