"""Carrying a Correct form over to a game that changed while the form was open."""

from collections.abc import Mapping
from hashlib import sha256
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from engine.events import Line, Tag
from engine.notation.lines import read_line
from engine.notation.writer import write_line
from replays.reading.sentences import Change, Told
from replays.recording.edits import Edit
from replays.recording.merging import Conflict, merge
from tournaments.corrections.forms import CorrectionForm

_RECORDED, _BOTH = "recorded", "both"


class Answer(NamedTuple):
    value: str
    label: str
    lines: list[str]
    chosen: bool

    @property
    def changes(self) -> list[Change]:
        return [Change("+", Told(read_line(line))) for line in self.lines]


class Question(NamedTuple):
    name: str
    answers: list[Answer]

    @property
    def kept(self) -> list[str] | None:
        return next((answer.lines for answer in self.answers if answer.chosen), None)


class CarriedOver(NamedTuple):
    data: dict[str, Any] | None
    """For the form of the game as it now stands. None until every question is answered."""
    questions: list[Question]


def carry_over(stale: CorrectionForm, fresh: CorrectionForm) -> CarriedOver:
    """`stale` is valid, for the game as it showed it. `fresh` is unbound."""
    edit: Edit = stale.cleaned_data["edit"]
    data = {field.name: field.data for field in stale}
    typed = list(map(write_line, edit.lines or ()))
    lines, questions = [], []
    for part in merge(stale.lines, typed, fresh.lines):
        if isinstance(part, Conflict):
            questions.append(_question(f"line{part.start}", part, stale.data))
            lines += questions[-1].kept or []
        else:
            lines.append(part)

    # What the sender left alone follows the game, or the form would set it back.
    for setting, now in fresh.settings.items():
        was, wanted = stale.settings[setting], stale.cleaned_data[setting]
        if len({was, now, wanted}) == 3:
            said = [[write_line(Line(Tag(setting.title(), value)))] for value in (wanted, now)]
            questions.append(_question(setting, Conflict(0, said[0], said[1]), stale.data))
            wanted = wanted if questions[-1].kept == said[0] else was
        data[setting] = now if wanted == was else wanted
    data |= {"seq": fresh.initial["seq"], "text": "\n".join(lines), "caught_up": True}
    answered = all(question.kept is not None for question in questions)
    return CarriedOver(data if answered else None, questions)


def _question(about: str, conflict: Conflict, sent: Mapping[str, Any]) -> Question:
    name, (_start, typed, recorded, both_added) = f"keep_{about}", conflict
    # An answer that drops recorded lines holds only for those that its sender saw.
    seen = sha256("\n".join(recorded).encode()).hexdigest()[:12]
    choices = [
        (_RECORDED, _("What was recorded meanwhile"), recorded),
        (f"typed-{seen}", _("What you entered"), typed),
    ]
    if both_added:
        choices.append((_BOTH, _("Both, in this order"), recorded + typed))
    return Question(name, [Answer(*choice, sent.get(name) == choice[0]) for choice in choices])
