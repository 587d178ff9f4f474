from django.urls import URLPattern, URLResolver, include, path

from tournaments.sign_up import organiser_views, views

_organisers = [
    path("", organiser_views.sign_ups, name="sign-ups"),
    path("settings/", organiser_views.settings, name="sign-up-settings"),
    path("poster/", organiser_views.poster, name="sign-up-poster"),
    path("remove/", organiser_views.remove, name="remove-sign-ups"),
    path("<int:pk>/confirm/", organiser_views.confirm, name="confirm-sign-up"),
    path("<int:pk>/let-in/", organiser_views.let_in, name="let-in"),
]

urlpatterns: list[URLPattern | URLResolver] = [
    path("tournaments/<int:tournament_id>/sign-ups/", include(_organisers)),
    path("t/<slug:secret>/sign-up/", views.public_page, name="sign-up"),
    path("t/<slug:secret>/calendar.ics", views.calendar, name="sign-up-calendar"),
    path("p/<slug:secret>/sign-up/", views.own_sign_up, name="own-sign-up"),
    path("p/<slug:secret>/sign-up/withdraw/", views.withdraw, name="withdraw-sign-up"),
]
