"""Reviews of games, and the fair-play report."""
