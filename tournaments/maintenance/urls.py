from django.urls import path

from tournaments.maintenance import views

urlpatterns = [
    path("audit/", views.audit, name="club-audit"),
    path("exports/", views.export, name="club-export"),
    path("exports/<int:pk>.zip", views.export_file, name="export-file"),
]
