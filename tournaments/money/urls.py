from django.urls import path

from tournaments.money import views

urlpatterns = [
    path("ledger/", views.ledger, name="ledger"),
    path("ledger/club/", views.account, name="account"),
    path("ledger/players/<int:pk>/", views.account, name="account"),
    path("ledger/payments/", views.payments, name="payments"),
    path("ledger/payments/<int:pk>/withdraw/", views.withdraw, name="withdraw-payment"),
    path("ledger/settle/", views.settle_club, name="settle-club"),
    path("sessions/<int:session_id>/settle/", views.settle_session, name="settle-session"),
]
