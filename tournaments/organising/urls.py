from django.urls import URLPattern, URLResolver, include, path

from tournaments.organising import copy_views, printouts, today, views

_tournament = [
    path("", today.today, name="tournament"),
    path("standings/show/", today.show_standings, name="show-standings"),
    path("screen/", today.screen, name="screen"),
    path("settings/", views.settings, name="tournament-settings"),
    path("stages/", views.stages, name="stages"),
    path("copy/", copy_views.copy, name="copy-tournament"),
    path("finish/", views.finish, name="finish-tournament"),
    path("reopen/", views.reopen, name="reopen-tournament"),
    path("delete/", views.delete, name="delete-tournament"),
    path("cards/", printouts.table_cards, name="table-cards"),
    path("slips/", printouts.player_slips, name="player-slips"),
    path("door/", printouts.door_poster, name="door-poster"),
    path("rounds/<int:number>/seating/", printouts.seating_list, name="seating-list"),
    path("rounds/<int:number>/sheets/", printouts.score_sheets, name="score-sheets"),
]

urlpatterns: list[URLPattern | URLResolver] = [
    path("tournaments/<int:tournament_id>/", include(_tournament)),
    path("tournaments/new/", views.new_tournament, name="new-tournament"),
]
