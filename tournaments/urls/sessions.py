from django.urls import URLPattern, URLResolver, include, path

from tournaments.views import corrections, following, recorder, replays, sessions, undo

_recorder = [
    path("", recorder.recorder, name="recorder"),
    path("state/", recorder.state, name="recorder-state"),
    path("taps/", recorder.taps, name="recorder-taps"),
]
_game = [
    path("", replays.viewer, name="viewer"),
    path("embed/", replays.embed, name="embed"),
    path("positions/", replays.game_positions, name="positions"),
    path("audit/", replays.audit, name="game-audit"),
    path("correct/", corrections.correct, name="correct"),
]
_session: list[URLPattern | URLResolver] = [
    path("", following.session, name="session"),
    path("table/", sessions.change_table, name="change-table"),
    path("sharing/", sessions.sharing, name="sharing"),
    path("close/", sessions.close, name="close"),
    path("reopen/", sessions.reopen, name="reopen"),
    path("log.tln", sessions.export, name="export"),
    path("undo/", undo.undo, name="undo"),
    path("audit/", replays.audit, name="audit"),
    path("history/", replays.log_history, name="history"),
    path("fingerprint/", replays.check, name="fingerprint"),
    path("record/", include(_recorder)),
    path("games/<int:number>/", include(_game)),
]

urlpatterns: list[URLPattern | URLResolver] = [
    path("sessions/new/", sessions.new_session, name="new-session"),
    path("sessions/<int:session_id>/", include(_session)),
    path("t/<slug:secret>/", include((_recorder, "table"))),
]
