from django.urls import URLPattern, URLResolver, include, path

from tournaments.standings import views

_tournament = [
    path("standings/", views.standings, name="standings"),
    path("standings.csv", views.standings_file, {"kind": "csv"}, name="standings-csv"),
    path("standings.xlsx", views.standings_file, {"kind": "xlsx"}, name="standings-xlsx"),
    path("games.tln", views.games_file, name="tournament-games"),
]

urlpatterns: list[URLPattern | URLResolver] = [
    path("tournaments/<int:tournament_id>/", include(_tournament)),
]
