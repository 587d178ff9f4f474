from django.urls import path

from tournaments.analysis import views

urlpatterns = [
    path("sessions/<int:session_id>/games/<int:number>/review/", views.review, name="review"),
    path("sessions/<int:session_id>/reviews/", views.reviews, name="reviews"),
    path("sessions/<int:session_id>/review/", views.review_session, name="review-session"),
    path("players/<int:pk>/review/", views.review_player, name="review-player"),
    path("p/<slug:secret>/review/", views.review_own, name="review-own"),
    path("fair-play/", views.fair_play, name="fair-play"),
]
