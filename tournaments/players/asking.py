"""“Did you mean…”, for any form in which a typed name could add a player."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django import forms

from engine.spelling import bare
from tournaments.models import Player, Session
from tournaments.players.matching import Found, Matcher

_MOST_FOR_A_STRANGER = 3


@dataclass(frozen=True)
class Option:
    name: str
    answer: str
    """What its button sends."""
    is_chosen: bool


@dataclass(frozen=True)
class Question:
    typed: str
    players: list[Option]
    newcomer: Option

    @property
    def is_open(self) -> bool:
        return not any(option.is_chosen for option in (*self.players, self.newcomer))


class AsksAboutNames(forms.Form):
    """It is not valid while a question is open. `players/did_you_mean.html` shows them.

    Each answer is a button that sends the form again, with the answers so far.
    """

    def __init__(
        self, *args: Any, at: Session | None = None, by_official: bool = True, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.at_table, self.by_official = at, by_official
        self._questions: dict[str, Question] = {}
        self._answers = _answers_in(self.data)

    def is_valid(self) -> bool:
        return super().is_valid() and not self.is_asking

    @property
    def name_questions(self) -> list[Question]:
        """Known once the form has been cleaned. A stranger is asked one at a time."""
        asked = sorted(self._questions.values(), key=lambda question: not question.is_open)
        return asked if self.by_official else asked[:1]

    @property
    def is_asking(self) -> bool:
        return any(question.is_open for question in self.name_questions)

    @property
    def answers_so_far(self) -> str:
        return _answer({n: meant for n, meant in self._answers.items() if n in self._questions})

    @property
    def yes_to_all(self) -> str:
        """One button's answer, if several questions are open and each offers one player."""
        asked = [question for question in self.name_questions if question.is_open]
        plain = len(asked) > 1 and all(len(question.players) == 1 for question in asked)
        return _answer({each.typed: each.players[0].name for each in asked}) if plain else ""

    def names_meant(self, typed: Sequence[str]) -> list[str]:
        """For `clean`: each name as the club, or this table, already writes it."""
        matcher = Matcher(Player.objects.filter(search__in=set(map(bare, typed))))
        if not all(matcher.match(name).player for name in typed):
            matcher = Matcher()
        meant = [self._meant(name, matcher.match(name)) for name in typed]
        return [
            self._at_the_table.get(player.pk, player.label) if player else name
            for name, player in zip(typed, meant, strict=True)
        ]

    def _meant(self, typed: str, found: Found) -> Player | None:
        if not found.in_doubt:
            return found.player
        # A stranger learns only how a name that they know whole is written.
        near = found.near if self.by_official else found.near[:_MOST_FOR_A_STRANGER]
        answer = self._answers.get(typed)

        def option(name: str) -> Option:
            return Option(name, _answer({typed: name}), name == answer)

        self._questions[typed] = Question(typed, [option(p.label) for p in near], option(typed))
        return next((player for player in near if player.label == answer), None)

    @cached_property
    def _at_the_table(self) -> dict[int, str]:
        at = self.at_table
        return dict(at.attendances.values_list("player", "participant__name")) if at else {}


def _answers_in(sent: Mapping[str, Any]) -> dict[str, str]:
    """The button that was just tapped overrules an earlier answer."""
    answers: dict[str, str] = {}
    for field in ("meant_before", "meant"):
        with suppress(ValueError, AttributeError, RecursionError):
            given = json.loads(sent.get(field) or "{}")
            answers |= {name: meant for name, meant in given.items() if isinstance(meant, str)}
    return answers


def _answer(meant: Mapping[str, str]) -> str:
    return json.dumps(meant)
