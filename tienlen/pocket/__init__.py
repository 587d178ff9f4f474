"""Building the pocket app: static files that keep score on one phone, with no server."""
