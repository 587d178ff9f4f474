from django.urls import URLPattern, URLResolver, include, path

from tournaments.entries import list_views, views

_entries = [
    path("", views.entry_list, name="entries"),
    path("pick/", views.pick_members, name="pick-members"),
    path("check-in/", views.check_everybody_in, name="check-everybody-in"),
    path("<int:pk>/", views.entry_page, name="entry"),
    path("<int:pk>/check-in/", views.check_in, name="check-in"),
    path("<int:pk>/undo-check-in/", views.undo_check_in, name="undo-check-in"),
    path("<int:pk>/withdraw/", views.withdraw, name="withdraw"),
    path("<int:pk>/substitute/", views.substitute, name="substitute"),
    path("<int:pk>/seat/", views.seat, name="seat-latecomer"),
    path("<int:pk>/change/", views.change, name="change-entry"),
    path("<int:pk>/apart/", views.keep_apart, name="keep-apart"),
    path("<int:pk>/penalties/", views.penalise, name="penalise"),
    path("<int:pk>/penalties/<int:penalty>/lift/", views.lift_penalty, name="lift-penalty"),
]

urlpatterns: list[URLPattern | URLResolver] = [
    path("tournaments/<int:tournament_id>/players/", include(_entries)),
    path("t/<slug:secret>/door/", views.door, name="door"),
    path("players/import/", list_views.import_players, name="import-players"),
    path("players/imports/<int:pk>/", list_views.list_import, name="list-import"),
    path("tournaments/<int:pk>/players/import/", list_views.import_players, name="import-entries"),
]
