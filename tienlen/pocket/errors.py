class CannotBuild(Exception):
    """Its message says why, and what to do."""
