"""Carrying a Correct form over to a game that changed while the form was open."""

from dataclasses import replace
from hashlib import sha256
from typing import NamedTuple

from engine.events import Line, Tag
from engine.notation.lines import read_line
from engine.notation.writer import write_line
from replays.correcting.draft import Draft
from replays.correcting.form import Fields, Form, Recorded
from replays.correcting.questions import Posted, last
from replays.language import gettext as _
from replays.reading.sentences import Change, Told
from replays.recording.merging import Conflict, merge

_RECORDED, _BOTH = "recorded", "both"


class Side(NamedTuple):
    value: str
    label: str
    lines: list[str]
    chosen: bool

    @property
    def changes(self) -> list[Change]:
        return [Change("+", Told(read_line(line))) for line in self.lines]


class Clash(NamedTuple):
    name: str
    sides: list[Side]

    @property
    def kept(self) -> list[str] | None:
        return next((side.lines for side in self.sides if side.chosen), None)


class CarriedOver(NamedTuple):
    form: Form | None
    """For the game as it now stands. None until every clash is settled."""
    clashes: list[Clash]


def carry_over(stale: Draft, now: Recorded, seq: int, posted: Posted) -> CarriedOver:
    """`stale` is a draft of the game as its page showed it. `posted` may settle clashes."""
    typed = list(map(write_line, stale.edit.lines or ()))
    lines, clashes = [], []
    for part in merge(stale.recorded.lines, typed, now.lines):
        if isinstance(part, Conflict):
            clashes.append(_clash(f"line{part.start}", part, posted))
            lines += clashes[-1].kept or []
        else:
            lines.append(part)

    # What the sender left alone follows the game, or the form would set it back.
    fields: Fields = {"seq": seq, "text": "\n".join(lines), "caught_up": True}
    for setting, recorded in now.settings.items():
        was, wanted = stale.recorded.settings[setting], stale.settings[setting]
        if len({was, recorded, wanted}) == 3:
            mine, theirs = ([write_line(Line(Tag(setting.title(), v)))] for v in (wanted, recorded))
            clashes.append(_clash(setting, Conflict(0, mine, theirs), posted))
            wanted = wanted if clashes[-1].kept == mine else was
        fields[setting] = recorded if wanted == was else wanted
    settled = all(clash.kept is not None for clash in clashes)
    return CarriedOver(replace(stale.form, **fields) if settled else None, clashes)


def _clash(about: str, conflict: Conflict, posted: Posted) -> Clash:
    name, (_start, typed, recorded, both_added) = f"keep_{about}", conflict
    # An answer that drops recorded lines holds only for those that its sender saw.
    seen = sha256("\n".join(recorded).encode()).hexdigest()[:12]
    choices = [
        (_RECORDED, _("What was recorded meanwhile"), recorded),
        (f"typed-{seen}", _("What you entered"), typed),
    ]
    if both_added:
        choices.append((_BOTH, _("Both, in this order"), recorded + typed))
    chosen = last(posted.get(name))
    return Clash(name, [Side(*choice, chosen == choice[0]) for choice in choices])
