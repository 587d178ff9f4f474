"""One game, from the deal to the last card."""
