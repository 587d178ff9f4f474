"""Changing seats between the games of a club night."""
