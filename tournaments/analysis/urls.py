from django.urls import path

from tournaments.analysis import views

urlpatterns = [
    path("sessions/<int:session_id>/games/<int:number>/review/", views.review, name="review"),
    path("fair-play/", views.fair_play, name="fair-play"),
]
