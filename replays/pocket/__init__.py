"""The phone app's home for the core: an evening in memory, kept as .tln text."""
