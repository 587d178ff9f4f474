from django.urls import path

from tournaments.players import views

urlpatterns = [
    path("players/", views.players, name="players"),
    path("players.csv", views.export_players, {"kind": "csv"}, name="export-players"),
    path("players.xlsx", views.export_players, {"kind": "xlsx"}, name="export-players"),
]
