"""The felt against the dealer, as regions."""
