"""Anonymising a player, also where their names were copied. docs/players.md lists what stays."""

from django.contrib.messages.storage.session import SessionStorage
from django.contrib.sessions.models import Session as Browser
from django.db import transaction
from django.db.models import Model
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.common.actions import log_action
from tournaments.common.mentions import Mentions
from tournaments.maintenance import club_export
from tournaments.models import Action, Dispute, Job, Penalty, Player, Session
from tournaments.models.labels import Label, split_label
from tournaments.models.players import ANONYMOUS
from tournaments.players.identities import lock_players, relabel
from tournaments.sessions import imports
from tournaments.sign_up.deciding import forget_sign_ups

_TYPED: dict[type[Model], list[str]] = {Penalty: ["reason"], Dispute: ["reason", "answer"]}
"""Free text about players that no hash covers."""
_TYPED_FACTS = ("reason",)
"""Its copies in the log of actions."""
_TITLE_FACTS = ("session", "event")
_JOB_FIELDS = ["title", "arguments", "result"]


def forget_names(player: Player, *, last_label: str) -> None:
    """Belongs in the transaction that has just given the player a number for a name."""
    labels = {last_label, *_take_former_labels(player)}
    # Or anonymising them a second time would take every mention of their number for their name.
    if not (labels := labels - {player.label}):
        return
    others = Player.objects.exclude(pk=player.pk).only("name", "note")
    mentions = Mentions(
        labels | {split_label(label).name for label in labels}, others=map(str, others)
    )
    for model, fields in _TYPED.items():
        _replace(model, fields, mentions, player.label)
    _replace_in_actions(mentions, player)
    imports.forget_files(player, mentions)
    _rename_imported_sessions(mentions, player)
    _replace(Job, _JOB_FIELDS, mentions, player.label)
    _drop_unread_messages()
    club_export.discard_exports()


def _take_former_labels(player: Player) -> list[str]:
    """From the log of actions, which keeps those that a rename or a merge did away with."""
    labels = []
    for action in Action.objects.filter(facts__has_key="formerly", facts__player__player=player.pk):
        labels.append(action.facts.pop("formerly"))
        action.save(update_fields=["facts"])
    return labels


def _replace(model: type[Model], fields: list[str], mentions: Mentions, by: str) -> None:
    rows = model._base_manager
    for field in fields:
        longest = getattr(model._meta.get_field(field), "max_length", None)
        for pk, before in rows.values_list("pk", field):
            if (after := mentions.replaced(before, by)) != before:
                rows.filter(pk=pk).update(**{field: after[:longest] if longest else after})


def _replace_in_actions(mentions: Mentions, player: Player) -> None:
    for action in Action.objects.filter(facts__has_any_keys=_TYPED_FACTS):
        before = {gap: action.facts[gap] for gap in _TYPED_FACTS if gap in action.facts}
        if (after := mentions.replaced(before, player.label)) != before:
            action.facts |= after
            action.save(update_fields=["facts"])


def _rename_imported_sessions(mentions: Mentions, player: Player) -> None:
    """Their names are copied from files, and nobody can change them."""
    imported = Session.objects.filter(attendances__player=player).exclude(imported_digest="")
    for session in imported:
        if mentions.may_be_in(before := session.name):
            session.name = _("Club night")
            session.save(update_fields=["name"])
            _retitle(session, before)


def _retitle(session: Session, before: str) -> None:
    for action in Action.objects.filter(facts__has_any_keys=_TITLE_FACTS):
        if gaps := [gap for gap in _TITLE_FACTS if action.facts.get(gap) == before]:
            action.facts |= dict.fromkeys(gaps, session.name)
            action.save(update_fields=["facts"])
    old_title = Mentions([before], others=[])
    _replace(Job, _JOB_FIELDS, old_title, session.name)


def _drop_unread_messages() -> None:
    """Those too long for a cookie wait here, as in “An has been added.”"""
    for browser in Browser.objects.all():
        stored = browser.get_decoded()
        if stored.pop(SessionStorage.session_key, None):
            unread = Browser.objects.filter(pk=browser.pk, session_data=browser.session_data)
            unread.update(session_data=Browser.objects.encode(stored))


@transaction.atomic
def anonymise_player(*, player: Player, author: str) -> None:
    """Their results stay, under a number. Their private link stops working."""
    lock_players(player)
    before, player.secret = player.label, None
    # A stored name is read in every language, so it has no word in it.
    relabel(player, Label(f"{ANONYMOUS}{player.pk}"))
    forget_names(player, last_label=before)
    forget_sign_ups(player=player, name=before, author=author)
    log_action(author, gettext_noop("Anonymised the player who is now {player}."), player=player)
