"""What the ledger is made of. A party is a player, or None for the club."""

from decimal import Decimal

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from replays.fields import AmountSum
from replays.models import Score
from tournaments.models import Attendance, Entry, Payment, Player, Session, counted


def party_name(party: Player | None) -> str:
    return str(party) if party else _("The club")


def staked_attendances() -> QuerySet[Attendance]:
    """Without those who played only for points, or had settled before an import."""
    scores = Score.objects.filter(participant=OuterRef("participant"))
    with_money = ~Exists(scores.filter(in_points=True)) | Exists(scores.filter(in_points=False))
    owed = {"session__for_stakes": True, "session__settled": False}
    return Attendance.objects.filter(counted("session__"), with_money, **owed)


def priced_entries() -> QuerySet[Entry]:
    return Entry.objects.exclude(fee=0, prize=0)


def fees_and_prizes(currency: str) -> list[tuple[int, Decimal, Decimal]]:
    """Each player, with all their fees and all their prizes."""
    entries = priced_entries().filter(tournament__currency=currency).values_list("player")
    return list(entries.annotate(AmountSum("fee"), AmountSum("prize")))


def standing_payments() -> QuerySet[Payment]:
    return Payment.objects.filter(withdrawn_at=None)


def standing_payments_towards(session: Session) -> QuerySet[Payment]:
    towards = Q(session=session) | Q(allocations__session=session)
    return standing_payments().filter(towards).distinct()


def general_payments(currency: str) -> QuerySet[Payment]:
    """Those that stand and are for no one evening."""
    return standing_payments().filter(currency=currency, session=None)


def last_payment() -> int:
    """Its number, by which a list of transfers says which payments it has allowed for."""
    return Payment.objects.values_list("pk", flat=True).first() or 0
