"""The club's own settings."""

from babel import Locale
from babel.core import get_global
from babel.numbers import get_currency_name, get_territory_currencies, is_currency
from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils.functional import SimpleLazyObject
from django.utils.translation import get_language, gettext_noop, to_locale
from django.utils.translation import gettext as _

from replays.errors import Declined
from replays.prepared import first, prepared
from tournaments.common.actions import log_action
from tournaments.common.versions import new_revision
from tournaments.models import Club, Session

_clubs = prepared(lambda: Club.objects.all())


def the_club() -> Club:
    return first(_clubs()) or Club(pk=1)


def lock_club() -> Club:
    """Until the transaction ends. Its settings, payments and imports all take this one lock."""
    club, _is_new = Club.objects.select_for_update().get_or_create(pk=1)
    return club


def name_club(*, name: str) -> None:
    Club.objects.update_or_create(pk=1, defaults={"name": name})


@transaction.atomic
def change_club(*, name: str, currency: str, author: str) -> None:
    """A session or tournament that has begun keeps the currency that it began with."""
    if currency and not is_currency(currency):
        message = _("“%(code)s” is not a currency’s code, such as VND or USD.")
        raise Declined("unknown_currency", message % {"code": currency})
    before = the_club()
    Club.objects.update_or_create(pk=1, defaults={"name": name, "currency": currency})
    if name != before.name:
        log_action(author, gettext_noop("Named the club “{name}”."), name=name)
    if currency and currency != before.currency:
        log_action(author, gettext_noop("Set the club’s currency to {code}."), code=currency)
    elif currency != before.currency:
        log_action(author, gettext_noop("Set the club to count in points."))


@transaction.atomic
def let_phones_mend(*, allowed: bool, author: str) -> None:
    """For every club night that is open, and for those to come."""
    club = lock_club()
    if club.phones_may_mend == allowed:
        return
    Club.objects.update(phones_may_mend=allowed)
    nights = Session.objects.filter(table=None, log__closed=False)
    # Switched off, it stays off for a night that is reopened later.
    (nights if allowed else Session.objects.filter(phone_may_mend=True)).update(
        phone_may_mend=allowed, revision=new_revision()
    )
    words = (
        gettext_noop("Left corrections and seats to officials"),
        gettext_noop("Let tables correct games and change seats"),
    )
    log_action(author, words[allowed])


@transaction.atomic
def share_ratings(*, shared: bool, author: str) -> None:
    club = lock_club()
    if club.ratings_shared == shared:
        return
    Club.objects.update(ratings_shared=shared)
    words = (gettext_noop("Stopped sharing the ratings."), gettext_noop("Shared the ratings."))
    log_action(author, words[shared], path=reverse("ratings"))


def currency_choices() -> list[tuple[str, str]]:
    """Points, the currencies in use somewhere today, and the club's own."""
    locale = Locale.parse(to_locale(get_language() or settings.LANGUAGE_CODE))
    places = get_global("territory_currencies")
    codes = {code for place in places for code in get_territory_currencies(place)}
    codes = (codes | {the_club().currency}) - {""}
    named = [(code, f"{code} · {get_currency_name(code, locale=locale)}") for code in sorted(codes)]
    return [("", _("Points")), *named]


def club_context(request: HttpRequest) -> dict[str, object]:
    return {"club": SimpleLazyObject(the_club)}
