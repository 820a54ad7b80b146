"""The pot game: everyone antes, everyone plays a hand, and the best score takes the pot."""
