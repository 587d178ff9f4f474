"""Where each sign-up stands, as its owner and the organiser are told."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db import models
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from replays.prepared import Argument, prepared
from tournaments.models import Entry, Player, SignUp, SignUpPage
from tournaments.players.matching import Matcher
from tournaments.waiting_list.places import is_too_late, numbers_on_list


class State(models.TextChoices):
    ENTERED = "entered", _("Entered")
    TO_CONFIRM = "to_confirm", _("To confirm")
    WAITING = "waiting", _("On the waiting list")
    WITHDRAWN = "withdrawn", _("Withdrawn")


class Standing(NamedTuple):
    sign_up: SignUp
    entry: Entry | None
    number: int | None
    """On the waiting list."""

    @property
    def state(self) -> State:
        """An entry has the last word, since the organiser may withdraw it or bring it back."""
        if self.entry and not self.entry.withdrawn:
            return State.ENTERED
        if self.number:
            return State.WAITING
        kept = self.sign_up.status == SignUp.Status.PLACED and self.sign_up.in_doubt
        return State.TO_CONFIRM if kept else State.WITHDRAWN


class Doubt(NamedTuple):
    """For the organiser's eyes alone."""

    members: list[Player]
    """Who it may be."""
    repeats: list[Player]
    """Unsaved: the like names of other sign-ups that are no member's yet."""


def standings(page: SignUpPage, sign_ups: Iterable[SignUp]) -> list[Standing]:
    sign_ups, numbers = list(sign_ups), numbers_on_list(page)
    found = page.tournament.entries.filter(player__in={each.player_id for each in sign_ups})
    entries = {entry.player_id: entry for entry in found}
    return [
        Standing(each, entries.get(each.player_id or 0), numbers.get(each.pk)) for each in sign_ups
    ]


def standing_of(sign_up: SignUp) -> Standing:
    return standings(sign_up.page, [sign_up])[0]


def waits_of(player: Player) -> list[Standing]:
    """One for each waiting list that they are on and that can still move, the soonest first."""
    waiting = _waiting(player.pk)
    found = {each.page: each for each in waiting if not is_too_late(each.page.tournament)}
    return [standing_of(each) for each in found.values()]


@prepared
def _waiting(player: Argument) -> QuerySet[SignUp]:
    waiting = SignUp.objects.filter(
        player=player, status=SignUp.Status.WAITING, page__tournament__finished=False
    )
    return waiting.select_related("page__tournament").order_by("page__tournament__date", "pk")


def to_confirm(**which: object) -> QuerySet[SignUp]:
    return SignUp.objects.filter(in_doubt=True, **which).exclude(status=SignUp.Status.WITHDRAWN)


def doubts(page: SignUpPage, sign_ups: Iterable[SignUp]) -> dict[int, Doubt]:
    """For each of them, by its number."""
    if not (sign_ups := list(sign_ups)):
        return {}
    nobody_yet = page.sign_ups.filter(player=None).exclude(status=SignUp.Status.WITHDRAWN)
    typed = {pk: Player(name=name) for pk, name in nobody_yet.values_list("pk", "name")}
    members, others = Matcher(), Matcher(typed.values())

    def like(matcher: Matcher, sign_up: SignUp) -> list[Player]:
        same, near = matcher.match(sign_up.name)
        return [each for each in (same, *near) if each and each is not typed.get(sign_up.pk)]

    return {each.pk: Doubt(like(members, each), like(others, each)) for each in sign_ups}
