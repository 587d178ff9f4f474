"""A game's lines as sentences with card faces in them."""

from collections.abc import Callable, Sequence

from markupsafe import Markup

from replays.reading.sentences import Change, Told, sentence
from replays.screens.environment import render
from replays.screens.filters import with_faces

NameRules = Callable[[str], str]
"""What this home calls the rules that a tag holds."""


def said(told: Told, name_rules: NameRules) -> Markup:
    return with_faces(sentence(*told, name_rules=name_rules, drawn=True))


def changes_html(changes: Sequence[Change], name_rules: NameRules) -> Markup:
    """The lines that went, struck out, and those that came."""
    return render("changes", changes=[(sign, said(told, name_rules)) for sign, told in changes])
