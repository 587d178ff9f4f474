from django.urls import path

from tournaments.sharing import views

urlpatterns = [
    path("sessions/<int:session_id>/share/", views.session, name="share-session"),
    path("tournaments/<int:tournament_id>/share/", views.tournament, name="share-tournament"),
    path("seasons/<int:pk>/share/", views.season, name="share-season"),
]
