"""What happened in a game, as a sentence with card faces in it."""

from collections.abc import Sequence

from django import template
from markupsafe import Markup

from replays.reading.history import Entry
from replays.reading.sentences import Change, Told
from replays.screens import filters, sentences
from replays.screens.audit import entry_html
from tournaments.models import Session
from tournaments.sessions.home import home_of
from tournaments.templatetags.club import rules_name

register = template.Library()
register.filter(filters.with_faces)


@register.filter
def said(told: Told) -> Markup:
    return sentences.said(told, rules_name)


@register.filter
def as_changes(changes: Sequence[Change]) -> Markup:
    return sentences.changes_html(changes, rules_name)


@register.filter
def history_entry(entry: Entry, session: Session) -> Markup:
    return entry_html(entry, home_of(session))
