from django.urls import URLPattern, URLResolver, include, path

from tournaments.sessions import session_page, start_views, table_views, views
from tournaments.sessions.importing import views as import_views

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
    path("scores.csv", views.export_grid, {"kind": "csv"}, name="export-csv"),
    path("scores.xlsx", views.export_grid, {"kind": "xlsx"}, name="export-xlsx"),
]

urlpatterns: list[URLPattern | URLResolver] = [
    path("sessions/<int:session_id>/", include(_session)),
    path("sessions/new/", start_views.new_session, name="new-session"),
    path("sessions/set-aside/", views.sessions_set_aside, name="sessions-set-aside"),
    path("club/tables/", start_views.own_tables, name="own-tables"),
    # The server's log hides what follows `/t/`.
    path("t/<slug:secret>/start/", start_views.start_table, name="start-table"),
    path("t/<slug:secret>/follow/", start_views.follow, name="follow"),
    path("import/", import_views.new_import, name="import"),
    path("import/<int:pk>/", import_views.preview, name="import-preview"),
]
