from django.urls import path

from tournaments.seasons import views

urlpatterns = [
    path("seasons/", views.seasons, name="seasons"),
    path("seasons/new/", views.plan, name="new-season"),
    path("seasons/current/", views.current, name="current-season"),
    path("seasons/<int:pk>/", views.season, name="season"),
    path("seasons/<int:pk>/edit/", views.plan, name="edit-season"),
    path("seasons/<int:pk>/events/", views.events, name="season-events"),
    path(
        "seasons/<int:pk>/sessions/<int:event>/", views.event, {"kind": "session"}, "season-session"
    ),
    path(
        "seasons/<int:pk>/tournaments/<int:event>/",
        views.event,
        {"kind": "tournament"},
        "season-tournament",
    ),
    path("seasons/<int:pk>/sharing/", views.sharing, name="season-sharing"),
    path("seasons/<int:pk>/players/<int:player>/", views.results, name="season-results"),
]
