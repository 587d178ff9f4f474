"""The pages' addresses. They are tried in order, and nearly every request is a table's."""

from django.urls import include, path

urlpatterns = [
    path("", include("tournaments.recorder.urls")),
    path("", include("tournaments.sessions.urls")),
    path("", include("tournaments.profiles.urls")),
    path("", include("tournaments.accounts.urls")),
    path("", include("tournaments.analysis.urls")),
    path("", include("tournaments.backups.urls")),
    path("", include("tournaments.corrections.urls")),
    path("", include("tournaments.entries.urls")),
    path("", include("tournaments.games.urls")),
    path("", include("tournaments.home.urls")),
    path("", include("tournaments.jobs.urls")),
    path("", include("tournaments.maintenance.urls")),
    path("", include("tournaments.money.urls")),
    path("", include("tournaments.organising.urls")),
    path("", include("tournaments.players.urls")),
    path("", include("tournaments.ratings.urls")),
    path("", include("tournaments.rounds.urls")),
    path("", include("tournaments.rulesets.urls")),
    path("", include("tournaments.seasons.urls")),
    path("", include("tournaments.sharing.urls")),
    path("", include("tournaments.sign_up.urls")),
    path("", include("tournaments.standings.urls")),
    path("", include("tournaments.static_pages.urls")),
    path("", include("tournaments.teams.urls")),
]
