from django.urls import path

from tournaments.static_pages.views import export

urlpatterns = [
    path(
        "tournaments/<int:pk>/static-pages/", export, {"of": "tournament"}, name="tournament-pages"
    ),
    path("seasons/<int:pk>/static-pages/", export, {"of": "season"}, name="season-pages"),
]
