from django.urls import path
from rest_framework.routers import SimpleRouter

from tournaments.accounts.api import Actions, Club, Invitations, Officials, Tokens
from tournaments.api import reference
from tournaments.backups.api import Backups
from tournaments.entries.api import Entries
from tournaments.games.api import Games, GameSearch
from tournaments.maintenance.api import Jobs
from tournaments.money.api import Ledger, Payments
from tournaments.organising.api import Tournaments
from tournaments.profiles.api import Players
from tournaments.ratings.api import Ratings
from tournaments.rounds.api import Rounds, Tables
from tournaments.rulesets.api import RuleSets
from tournaments.seasons.api import Seasons
from tournaments.sessions.api import Sessions
from tournaments.sessions.start_link_api import StartLinks
from tournaments.sharing.api import Posts
from tournaments.sign_up.api import SignUpPages, SignUps
from tournaments.static_pages.api import StaticPages

_RESOURCES = {
    "sessions": Sessions,
    "sessions/<int:session>/games": Games,
    "games": GameSearch,
    "players": Players,
    "ratings": Ratings,
    "tournaments": Tournaments,
    "tournaments/<int:tournament>/entries": Entries,
    "tournaments/<int:tournament>/rounds": Rounds,
    "tournaments/<int:tournament>/rounds/<int:round>/tables": Tables,
    "tournaments/<int:tournament>/sign-ups": SignUps,
    "seasons": Seasons,
    "ledger": Ledger,
    "payments": Payments,
    "rule-sets": RuleSets,
    "jobs": Jobs,
    "backups": Backups,
    "actions": Actions,
    "officials": Officials,
    "invitations": Invitations,
    "tokens": Tokens,
}

_router = SimpleRouter(use_regex_path=False)
for _prefix, _resource in _RESOURCES.items():
    _router.register(_prefix, _resource, basename=_resource.__name__.lower())

app_name = "api"
urlpatterns = [
    *_router.urls,
    path("sessions/<int:pk>/log.tln", Sessions.as_view({"get": "log"}), name="log"),
    path(
        "tournaments/<int:pk>/games.tln",
        Tournaments.as_view({"get": "games"}),
        name="tournament-games",
    ),
    path("sessions/<int:pk>/share/", Posts.as_view({"get": "session"}), name="share-session"),
    path(
        "tournaments/<int:pk>/share/", Posts.as_view({"get": "tournament"}), name="share-tournament"
    ),
    path("seasons/<int:pk>/share/", Posts.as_view({"get": "season"}), name="share-season"),
    path(
        "tournaments/<int:pk>/static-pages/",
        StaticPages.as_view({"post": "tournament"}),
        name="tournament-pages",
    ),
    path(
        "seasons/<int:pk>/static-pages/",
        StaticPages.as_view({"post": "season"}),
        name="season-pages",
    ),
    path(
        "tournaments/<int:tournament>/sign-up-page/",
        SignUpPages.as_view({"get": "retrieve", "patch": "partial_update"}),
        name="sign-up-page",
    ),
    path(
        "tournaments/<int:tournament>/calendar.ics",
        SignUpPages.as_view({"get": "calendar"}),
        name="calendar",
    ),
    path("club/", Club.as_view({"get": "retrieve", "patch": "partial_update"}), name="club"),
    path(
        "club/start-link/",
        StartLinks.as_view({"get": "retrieve", "post": "create", "delete": "destroy"}),
        name="start-link",
    ),
    path("openapi.json", reference.schema, name="schema"),
    path("", reference.reference, name="reference"),
]
