"""Officials, signing in, who may do what, and the club's settings."""
