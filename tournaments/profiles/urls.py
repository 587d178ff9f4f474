from django.urls import path

from tournaments.profiles import views

urlpatterns = [
    path("players/<int:pk>/", views.player, name="player"),
    path("players/<int:pk>/edit/", views.edit_player, name="edit-player"),
    path("p/<slug:secret>/", views.own_page, name="own-page"),
    path("p/<slug:secret>/figures/", views.own_figures, name="own-figures"),
    path("p/<slug:secret>/seats/<int:seat>/", views.answer_for_table, name="answer-for-table"),
]
