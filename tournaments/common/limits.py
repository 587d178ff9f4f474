"""The limits on a tournament's size."""

from typing import Final

MAX_ENTRIES: Final = 1000
MAX_STAGES: Final = 6
MAX_ROUNDS: Final = 50
MAX_GAMES: Final = 99
MAX_MINUTES: Final = 24 * 60
MAX_PRIZES: Final = 100
MAX_POINTS: Final = 1_000_000_000
MAX_TEAM_NAME: Final = 60
SMALLEST_TABLE: Final = 2
FULL_TABLE: Final = 4
