"""Making a tournament's public page, and finding those that are open."""

from typing import Any, Final

from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from engine.notation.text import clean
from replays.errors import Declined, in_words
from tournaments.models import SignUpPage, Tournament
from tournaments.rounds.changing import changing
from tournaments.waiting_list.places import cuts_made, is_too_late

MAX_DETAILS: Final = 2000
SETTINGS: Final = [
    "status",
    "listed",
    "venue",
    "starts",
    "ends",
    "details",
    "cap",
    "asks_team",
    "confirms_everybody",
]


def page_for(tournament: Tournament) -> SignUpPage | None:
    if page := SignUpPage.objects.filter(tournament=tournament).first():
        page.tournament = tournament
    return page


def set_page(*, tournament: Tournament, author: str, **settings: Any) -> SignUpPage:
    """Makes it, if there is none. A lower cap takes nobody's place away."""
    if "details" in settings:
        with in_words():
            settings["details"] = "\n".join(map(clean, settings["details"].splitlines()))
    with changing(tournament, author, even_if_finished=True) as log:
        page = page_for(tournament) or SignUpPage(tournament=tournament)
        changed = {name: value for name, value in settings.items() if getattr(page, name) != value}
        for name, value in changed.items():
            setattr(page, name, value)
        if page.ends is not None and page.starts is None:
            raise Declined("invalid", _("Give the time at which it starts too."))
        if page.pk is None:
            log(gettext_noop("Made the public page of {event}."))
        elif changed:
            log(gettext_noop("Changed the public page of {event}."))
        page.save()
    return page


def copy_page(*, source: Tournament, target: Tournament, author: str) -> None:
    """It has a new address and no sign-ups. Closing last week's does not close this one."""
    if page := page_for(source):
        if page.status == SignUpPage.Status.CLOSED:
            page.status = SignUpPage.Status.OPEN
        set_page(tournament=target, author=author, **{n: getattr(page, n) for n in SETTINGS})


def takes_sign_ups(page: SignUpPage) -> bool:
    return page.status == SignUpPage.Status.OPEN and not is_too_late(page.tournament)


def open_pages() -> QuerySet[SignUpPage]:
    """Those that a visitor's home page offers, the soonest first."""
    pages = SignUpPage.objects.filter(
        status=SignUpPage.Status.OPEN,
        listed=True,
        tournament__finished=False,
        tournament__date__gte=timezone.localdate(),
    ).exclude(tournament__in=cuts_made().values("tournament"))
    starts = F("starts").asc(nulls_last=True)
    return pages.select_related("tournament").order_by("tournament__date", starts, "pk")
