"""A session is one table's games: starting one, writing in it, following it, importing it."""
