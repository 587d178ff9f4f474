"""A whole tournament: its settings and stages, Today, printouts and its end."""
