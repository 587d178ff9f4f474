"""Changing a log: adding lines, undo, corrections and import."""
