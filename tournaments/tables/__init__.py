"""A table of a published round: whether it is done, and who sits there."""
