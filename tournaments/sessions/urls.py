from django.urls import URLPattern, URLResolver, include, path

from tournaments.sessions import session_page, views

_session = [
    path("", session_page.session, name="session"),
    path("table/", views.change_table, name="change-table"),
    path("sharing/", views.sharing, name="sharing"),
    path("close/", views.close, name="close"),
    path("reopen/", views.reopen, name="reopen"),
    path("log.tln", views.export, name="export"),
]

urlpatterns: list[URLPattern | URLResolver] = [
    path("sessions/<int:session_id>/", include(_session)),
    path("sessions/new/", views.new_session, name="new-session"),
    path("import/", views.new_import, name="import"),
]
