"""The club as the manual in docs/ describes it. Entrants go by entry id."""
