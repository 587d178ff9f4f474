"""Reading a .tln file or a grid of scores, and working out what importing it would do."""
