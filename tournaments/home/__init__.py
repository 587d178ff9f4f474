"""The club's front page, and the list of tournaments."""
