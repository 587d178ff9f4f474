from django.urls import path

from tournaments.backups import views

urlpatterns = [
    path("backups/", views.backups, name="backups"),
    path("backups/<str:name>", views.backup_file, name="backup-file"),
]
