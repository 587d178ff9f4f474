from django.urls import path

from tournaments.corrections import views

urlpatterns = [
    path("sessions/<int:session_id>/undo/", views.undo, name="undo"),
    path("sessions/<int:session_id>/games/<int:number>/correct/", views.correct, name="correct"),
]
