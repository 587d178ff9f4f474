from django.urls import URLPattern, URLResolver, include, path

from tournaments.sessions import session_page, start_views, table_views, views

_session = [
    path("", session_page.session, name="session"),
    path("seats/", table_views.seats, name="seats"),
    path("table/", table_views.change_table, name="change-table"),
    path("followers/", table_views.followers, name="followers"),
    path("edit/", views.edit, name="edit-session"),
    path("sharing/", views.sharing, name="sharing"),
    path("close/", views.close, name="close"),
    path("reopen/", views.reopen, name="reopen"),
    path("log.tln", views.export, name="export"),
]

urlpatterns: list[URLPattern | URLResolver] = [
    path("sessions/<int:session_id>/", include(_session)),
    path("sessions/new/", start_views.new_session, name="new-session"),
    path("sessions/set-aside/", views.sessions_set_aside, name="sessions-set-aside"),
    path("club/tables/", start_views.own_tables, name="own-tables"),
    # The server's log hides what follows `/t/`.
    path("t/<slug:secret>/start/", start_views.start_table, name="start-table"),
    path("t/<slug:secret>/follow/", start_views.follow, name="follow"),
    path("import/", views.new_import, name="import"),
]
