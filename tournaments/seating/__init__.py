"""Who sits where in a tournament. Plain functions over plain values; see docs/seating.md."""

from tournaments.seating.brackets import Matches, bracket, next_matches
from tournaments.seating.by_rank import knockout, swiss
from tournaments.seating.constraints import Constraints, Impossible, Obstacle
from tournaments.seating.history import repeats
from tournaments.seating.plans import rotation
from tournaments.seating.rounds import MAX_PLAYERS, MAX_ROUNDS, MIN_PLAYERS, Played, Round, Table
from tournaments.seating.teams import Teams
from tournaments.seating.weeks import WEEKS_REMEMBERED, Earlier
