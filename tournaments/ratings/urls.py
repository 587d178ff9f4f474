from django.urls import path

from tournaments.ratings import views

urlpatterns = [
    path("ratings/", views.ratings, name="ratings"),
]
