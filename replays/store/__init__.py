"""How a log is kept: the chain of events, and the rows derived from it."""
