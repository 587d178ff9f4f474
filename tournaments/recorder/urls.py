from django.urls import include, path

from tournaments.recorder import views

_recorder = [
    path("", views.recorder, name="recorder"),
    path("state/", views.state, name="recorder-state"),
    path("taps/", views.taps, name="recorder-taps"),
]

urlpatterns = [
    path("sessions/<int:session_id>/record/", include(_recorder)),
    path("t/<slug:secret>/", include((_recorder, "table"))),
]
