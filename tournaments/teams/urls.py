from django.urls import path

from tournaments.teams import views

urlpatterns = [
    path("tournaments/<int:tournament_id>/teams/", views.teams, name="teams"),
    path("tournaments/<int:tournament_id>/players/teams/", views.assign, name="assign-teams"),
]
