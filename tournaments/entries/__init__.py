"""Who is in a tournament: entering, checking in, leaving and penalties."""
