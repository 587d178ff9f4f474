"""What happened in a game, as a sentence with card faces in it."""

from collections.abc import Sequence

from django import template
from markupsafe import Markup

from replays.reading.sentences import Change, Told
from replays.screens import filters, sentences
from tournaments.templatetags.club import rules_name

register = template.Library()
register.filter(filters.with_faces)
register.filter(filters.card_face)


@register.filter
def said(told: Told) -> Markup:
    return sentences.said(told, rules_name)


@register.filter
def as_changes(changes: Sequence[Change]) -> Markup:
    return sentences.changes_html(changes, rules_name)
