"""One player's pages, which join their games, tournaments, rating and balance."""
