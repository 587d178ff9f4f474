"""Who is owed what. A party is a player, or null for the club. Nothing here moves money."""

from typing import Any

import django_filters
from django.http import HttpResponse
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from replays.amounts import read_amount
from replays.records import MAX_SUM
from tournaments.accounts.club import the_club
from tournaments.common.api.base import SPREADSHEET, Resource, SpreadsheetQuery, get, post
from tournaments.common.api.fields import (
    AmountField,
    CurrencyField,
    IdFilter,
    RowField,
    Serializer,
    strings,
)
from tournaments.common.spreadsheets import spreadsheet
from tournaments.models import Payment, Player, Session
from tournaments.money import ledger
from tournaments.money.accounts import accounts_of
from tournaments.money.payments import mark_paid, withdraw_payment
from tournaments.money.proposals import propose
from tournaments.players.api import NameQuery, PlayerSerializer


class InCurrency(Serializer):
    currency = CurrencyField(help_text="Empty for points. Left out, the session's or the club's.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        return {"currency": (attrs.get("session") or the_club()).currency} | attrs


class BalanceQuery(InCurrency, NameQuery):
    pass


class AccountQuery(InCurrency):
    player = RowField(Player.objects.all(), default=None, help_text="Left out for the club.")


class SettlementQuery(InCurrency):
    session = RowField(Session.objects.all(), default=None, help_text="For one evening alone.")


class LedgerSpreadsheetQuery(InCurrency, SpreadsheetQuery):
    pass


class Balance(Serializer):
    player = PlayerSerializer(allow_null=True)
    balance = AmountField(help_text="Above 0 if it is owed to them.")


class AccountLine(Serializer):
    date = serializers.DateField()
    kind = serializers.ChoiceField(["games", "fee", "prize", "paid", "received"])
    id = serializers.IntegerField(
        source="source", help_text="Of the session, tournament or payment."
    )
    title = serializers.CharField()
    amount = AmountField()
    withdrawn = serializers.BooleanField()
    balance = AmountField()


class ProposedPayment(Serializer):
    payer = PlayerSerializer(allow_null=True)
    payee = PlayerSerializer(allow_null=True)
    amount = AmountField()
    since = serializers.IntegerField(help_text="Send it with the payment, to record it only once.")


class Currencies(Serializer):
    currencies = strings()


class Ledger(Resource):
    """Amounts are never added across currencies."""

    serializer_class = Balance
    filter_backends = ()

    @extend_schema(parameters=[BalanceQuery])
    def list(self, request: Request) -> Response:
        """Balances: the club's, and then the highest first."""
        asked = self.query(BalanceQuery)
        page = self.page(ledger.listed(ledger.balances(asked["currency"]), asked["q"]))
        return self.paged([{"player": party, "balance": owed} for party, owed in page], Balance)

    @get(Currencies, detail=False)
    def currencies(self, request: Request) -> Response:
        """Those that have a ledger."""
        return Response({"currencies": ledger.currencies()})

    @get(AccountLine(many=True), AccountQuery, detail=False)
    def account(self, request: Request) -> Response:
        """The lines behind one balance, oldest first."""
        asked = self.query(AccountQuery)
        lines = accounts_of(asked["player"]).get(asked["currency"], [])
        return self.paged(self.page(lines), AccountLine)

    @get(ProposedPayment(many=True), SettlementQuery, detail=False)
    def settlement(self, request: Request) -> Response:
        """The fewest payments that would clear every balance."""
        asked = self.query(SettlementQuery)
        proposal = propose(asked["currency"], asked["session"])
        rows = [each._asdict() | {"since": proposal.since} for each in proposal.transfers]
        return self.paged(self.page(rows), ProposedPayment)

    @get(SPREADSHEET, LedgerSpreadsheetQuery, detail=False)
    def spreadsheet(self, request: Request) -> HttpResponse:
        """Every balance."""
        asked = self.query(LedgerSpreadsheetQuery)
        rows = ledger.balance_rows(ledger.balances(asked["currency"]), asked["currency"])
        return spreadsheet(rows, title=_("Ledger"), kind=asked["kind"])


class PaymentSerializer(serializers.ModelSerializer[Payment]):
    amount = AmountField()

    class Meta:
        model = Payment
        fields = ["id", "payer", "payee", "amount", "currency", "date", "session", "withdrawn_at"]


class NewPayment(InCurrency):
    payer = RowField(Player.objects.all(), allow_null=True)
    payee = RowField(Player.objects.all(), allow_null=True)
    amount = AmountField()
    session = RowField(
        Session.objects.all(), required=False, help_text="Refused unless that evening owes it."
    )
    since = serializers.IntegerField(
        min_value=0,
        max_value=2**63 - 1,
        required=False,
        help_text="From a proposed payment. Refused if it has been paid since, or is not owed.",
    )
    key = serializers.CharField(max_length=64, help_text="The same key again records nothing.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        attrs = super().validate(attrs)
        return attrs | {"amount": read_amount(attrs["amount"], attrs["currency"], most=MAX_SUM)}


class PaymentFilter(django_filters.FilterSet):
    payer = IdFilter()
    payee = IdFilter()
    session = IdFilter()
    currency = django_filters.CharFilter()


class Payments(mixins.ListModelMixin, mixins.RetrieveModelMixin, Resource):
    """Notes that money changed hands."""

    queryset = Payment.objects.all()
    serializer_class = PaymentSerializer
    filterset_class = PaymentFilter

    @extend_schema(request=NewPayment)
    def create(self, request: Request) -> Response:
        payment = mark_paid(author=self.author, **self.body(NewPayment))
        return self.answer(payment, status.HTTP_201_CREATED)

    @post()
    def withdraw(self, request: Request, pk: int) -> None:
        """It stays in the ledger, and counts for nothing."""
        withdraw_payment(payment=self.get_object(), author=self.author)
