"""The API as a whole: its addresses, errors and reference. Each feature has its own calls."""
