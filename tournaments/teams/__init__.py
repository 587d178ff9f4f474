"""Teams, and their scores."""
