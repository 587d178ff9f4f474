"""Work that the background worker does."""
