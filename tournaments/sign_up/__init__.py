"""A tournament's public page, and signing up on it with no account."""
