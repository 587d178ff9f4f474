"""Work on the whole club: checks, exports and housekeeping."""
