"""Looking back on games: search, the viewer, the audit and the history."""
