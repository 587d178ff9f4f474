"""A tournament's scores, tie-breaks, cuts, places and prizes."""
