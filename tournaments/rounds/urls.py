from django.urls import URLPattern, URLResolver, include, path

from tournaments.rounds import table_views, views

_round = [
    path("", views.round_page, name="round"),
    path("publish/", views.publish, name="publish-round"),
    path("take-back/", views.take_back, name="take-back-round"),
    path("clock/", views.start_clock, name="start-clock"),
    path("end/", views.end, name="end-round"),
    path("tables/<int:table>/", table_views.table_page, name="round-table"),
    path("tables/<int:table>/check/", table_views.sheet_check, name="check-sheet"),
    path("tables/<int:table>/extra-time/", table_views.extra_time, name="extra-time"),
    path("tables/<int:table>/accept/", table_views.accept, name="accept-results"),
    path("tables/<int:table>/move-change/", table_views.move_change, name="move-change"),
    path("tables/<int:table>/card/", table_views.replace_card, name="replace-card"),
]

urlpatterns: list[URLPattern | URLResolver] = [
    path("tournaments/<int:tournament_id>/rounds/<int:number>/", include(_round)),
    path("tournaments/<int:tournament_id>/draw/", views.draw, name="draw"),
    path("t/<slug:secret>/card/", table_views.table_card, name="table-card"),
]
