from django.urls import URLPattern, URLResolver, include, path

from tournaments.games import views

_session = [
    path("audit/", views.audit, name="audit"),
    path("history/", views.log_history, name="history"),
    path("fingerprint/", views.check, name="fingerprint"),
    path("games/<int:number>/", views.viewer, name="viewer"),
    path("games/<int:number>/embed/", views.embed, name="embed"),
    path("games/<int:number>/positions/", views.game_positions, name="positions"),
    path("games/<int:number>/audit/", views.audit, name="game-audit"),
]

urlpatterns: list[URLPattern | URLResolver] = [
    path("sessions/<int:session_id>/", include(_session)),
    path("games/", views.games, name="games"),
]
