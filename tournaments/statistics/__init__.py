"""Each player's games added up, for ratings, the ledger, seasons and profiles."""
