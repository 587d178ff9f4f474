"""Officials and their ways in, who may do what, and the club's settings."""
