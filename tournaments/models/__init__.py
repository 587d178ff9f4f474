"""Every table of the club."""

from tournaments.models.accounts import ApiToken, Attempt, Invitation, Official, PasswordReset, Role
from tournaments.models.club import Action, Club
from tournaments.models.jobs import Job, Upload
from tournaments.models.lists import ListImport
from tournaments.models.money import Allocation, Payment
from tournaments.models.players import NameOrder, Player
from tournaments.models.ratings import Rating, RatingsLock, RatingStep, Subtotal, Tally
from tournaments.models.reviews import Review, ReviewCheck, Split
from tournaments.models.rounds import (
    Dispute,
    Penalty,
    Round,
    Seat,
    SeatChange,
    Table,
    TableCard,
    in_seat_order,
    published,
)
from tournaments.models.rule_sets import RuleSet
from tournaments.models.seasons import EventWeight, Season
from tournaments.models.sessions import (
    Attendance,
    Direction,
    Session,
    StartLink,
    TableLink,
    counted,
)
from tournaments.models.sign_up import SignUp, SignUpPage
from tournaments.models.tournaments import (
    Entry,
    KeptApart,
    Remainder,
    Scoring,
    Stage,
    TieBreak,
    Tournament,
    in_name_order,
)
