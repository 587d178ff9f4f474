"""A tournament or a season as pages that any file host can serve."""
