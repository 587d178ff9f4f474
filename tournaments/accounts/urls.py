from django.contrib.auth.views import LogoutView
from django.urls import path

from tournaments.accounts import club_views, network_views, views

urlpatterns = [
    path("sign-in/", views.SignIn.as_view(), name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("welcome/<slug:secret>/", views.welcome, name="welcome"),
    path("reset/<slug:secret>/", views.reset_password, name="reset-password"),
    path("account/", views.account, name="my-account"),
    path("account/tokens/<int:pk>/revoke/", views.revoke_token, name="revoke-token"),
    path("club/", club_views.club, name="club"),
    path("club/ratings-sharing/", club_views.ratings_sharing, name="ratings-sharing"),
    path("club/log/", club_views.actions, name="actions"),
    path("club/network/", network_views.network, name="network"),
    path("club/officials/<int:pk>/", club_views.official, name="official"),
    path(
        "club/invitations/<int:pk>/withdraw/",
        club_views.withdraw_invitation,
        name="withdraw-invitation",
    ),
]
