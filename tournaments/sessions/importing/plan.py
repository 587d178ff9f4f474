"""What importing a file would do to the club. The preview shows it, and the job carries it out."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from engine.notation.text import excerpt
from engine.spelling import tone_folded
from replays.amounts import currency_name
from replays.formats import format_amount
from replays.reading.export_tags import NO_STAKES, SETTLED
from tournaments.models import Player, Session
from tournaments.players.matching import Matcher
from tournaments.sessions.importing.comparing import Twin
from tournaments.sessions.importing.differences import (
    MOST_SHOWN,
    described,
    merge_of,
)
from tournaments.sessions.importing.options import Options, Unclear
from tournaments.sessions.importing.paying import payments_of
from tournaments.sessions.importing.reading import Contents, Evening
from tournaments.sessions.importing.steps import Money, Step, summary_of
from tournaments.sessions.importing.twins import lookalike_of, twin_of
from tournaments.tables.checks import table_of

_MOST_WARNINGS = 50
_MOST_DOUBTS = 8


class Plan:
    def __init__(self, contents: Contents, options: Options) -> None:
        self.contents, self._options = contents, options
        self._money = contents.tags.get("money", "").strip().lower()
        names = [name for each in contents.evenings for name in each.file.roster.names.values()]
        matcher = Matcher()
        self._found = {name: matcher.match(name) for name in dict.fromkeys(names)}
        self.chosen = self._chosen()
        matched = {name: found.player for name, found in self._found.items() if found.player}
        self._known = matched | self.chosen
        self.steps = list(map(self._step, contents.evenings))
        if not any(step.changes for step in self.steps):
            twin = self.steps[0].twin
            assert twin
            message = _("These games are already in the club, as “%(name)s”.")
            facts = {"name": twin.session.name}
            details = {"session": twin.session.pk, "ask": "again"} | self._differences(self.steps)
            said = " ".join([message % facts, *_about_lacking(self.steps[0])])
            raise Unclear("duplicate", said, **details)

    def _chosen(self) -> dict[str, Player]:
        wanted = {name: pk for name, pk in self._options.players.items() if pk is not None}
        players = Player.objects.in_bulk(wanted.values())
        for name, pk in wanted.items():
            if pk not in players:
                message = _("The player who was chosen for “%s” is not in the club.") % name
                raise Unclear("gone", message, ask="players")
        return {name: players[pk] for name, pk in wanted.items() if name in self._found}

    def _step(self, evening: Evening) -> Step:
        self._check_players_apart(evening)
        is_grid, again = self.contents.is_grid, self._options.again
        twin = (
            None
            if again
            else twin_of(evening, self._known, is_grid=is_grid) or self._lookalike(evening)
        )
        if twin is None:
            self._check_date(evening)
            day = evening.days[0] if evening.days else timezone.localdate()
            step = Step(evening, None, day, self._money != NO_STAKES, self._settled(evening), True)
            return self._with_payments(step)
        session = twin.session
        step = Step(evening, twin, session.date, session.for_stakes, session.settled, adds=False)
        if table_of(session):
            return step
        merge = merge_of(twin, len(evening.file.played), self._options, is_grid=is_grid)
        adds = bool(merge.taken) or merge.goes_on or len(evening.file.played) > merge.known
        if adds and evening.marks is not None and not self._options.settled:
            # That it was settled says nothing of the games that the phone has played since.
            step = step._replace(settled=False)
        step = self._with_payments(step._replace(merge=merge, adds=adds))
        self._check_merge(step, session)
        return step

    def _with_payments(self, step: Step) -> Step:
        if step.evening.marks is None or step.settled or not step.for_stakes:
            return step
        currency = step.twin.session.currency if step.twin else self.contents.currency
        facts = {"day": step.day, "currency": currency}
        return step._replace(payments=payments_of(step.evening, step.twin, self._known, **facts))

    def _lookalike(self, evening: Evening) -> Twin | None:
        if self._options.same is False:
            return None
        twin = lookalike_of(evening, self._known, is_grid=self.contents.is_grid)
        if twin and self._options.same is None:
            message = _("These games begin like “%(name)s” (%(date)s), which the club has.")
            facts = {"name": twin.session.name, "date": date_format(twin.session.date)}
            raise Unclear("same_evening", message % facts, session=twin.session.pk, ask="same")
        return twin

    def _check_date(self, evening: Evening) -> None:
        if evening.days or not self.contents.is_grid:
            return
        if hint := self.contents.hint:
            message = _("The file says “%s”, but does not date its games. When were they played?")
            raise Unclear("no_date", message % excerpt(hint), ask="date")
        if self._options.needs_date:
            message = _("The file does not date its games. When were they played?")
            raise Unclear("no_date", message, ask="date")

    def _check_players_apart(self, evening: Evening) -> None:
        names = [name for name in evening.file.roster.names.values() if name in self._known]
        counts = Counter(self._known[name] for name in names)
        for name in names:
            if name in self.chosen and counts[self.chosen[name]] > 1:
                message = _("Two names of one evening cannot both be %s.") % self.chosen[name]
                raise Unclear("same_player", message, ask="players")

    def _settled(self, evening: Evening) -> bool:
        if self._options.settled is not None:
            return self._options.settled
        if evening.marks is not None:
            return False
        past = {day < timezone.localdate() for day in evening.days}
        if len(past) > 1:
            message = _("Some of these games are from before today. Say whether they are settled.")
            raise Unclear("settled_or_owed", message, ask="settled")
        return self._money == SETTLED or True in past

    def _check_merge(self, step: Step, session: Session) -> None:
        facts = {"name": session.name, "date": date_format(session.date)}
        if step.merge and step.merge.is_open:
            if self.contents.is_grid:
                message = _(
                    "The club has this evening as “%(name)s” (%(date)s), but it differs in"
                    " game %(games)s. Correct that there, or keep the club’s and add only the later"
                    " games."
                )
            else:
                message = _(
                    "The club has this evening as “%(name)s” (%(date)s), but it differs in"
                    " game %(games)s. Choose which version stands."
                )
            numbers = [each.difference.theirs.number for each in step.merge.choices]
            games = ", ".join(map(str, numbers[:20]))
            details = {"session": session.pk, "games": numbers, "ask": "only_new"}
            details |= self._differences([step])
            raise Unclear("games_differ", message % (facts | {"games": games}), **details)
        is_named = "currency" in self.contents.tags or self._options.currency is not None
        if step.changes and is_named and self.contents.currency != session.currency:
            message = _("The club has this evening as “%(name)s”, in another currency: %(own)s.")
            own = {"own": currency_name(session.currency)}
            raise Unclear("wrong_currency", message % (facts | own), ask="currency")

    def _differences(self, steps: Sequence[Step]) -> dict[str, Any]:
        """Only for the notation, which holds one evening. Open questions come first."""
        twin, merge, file = steps[0].twin, steps[0].merge, steps[0].evening.file
        if self.contents.is_grid or not (twin and merge and merge.choices):
            return {}
        shown = sorted(merge.choices, key=lambda each: each.answer is not None)[:MOST_SHOWN]
        count, name = len(file.played), partial(twin.name, file)
        return {
            "differences": [described(each, twin, count, name) for each in shown],
            "games_beyond": max(twin.games - count, 0),
        }

    def summary(self) -> dict[str, Any]:
        """As a job's result. `seen` stands for the rest."""
        sessions = [summary_of(step, self.contents.currency) for step in self.steps]
        warnings = self.contents.warnings[:_MOST_WARNINGS]
        if self.contents.is_grid and not all(each["dated"] for each in sessions):
            warnings.append((0, _("The file gives no date, so this is dated today.")))
        if (
            any(step.twin and step.money is Money.OWED and not step.payments for step in self.steps)
            and self._money == SETTLED
        ):
            message = _("The file says that all has been paid, but the club’s session stays owed.")
            warnings.append((0, message))
        first = self.steps[0]
        warnings += [(0, said) for said in (*_about_lacking(first), *self._about_payments(first))]
        said = {
            "grid": self.contents.is_grid,
            "phone": self.steps[0].evening.marks is not None,
            "games": sum(each["games"] for each in sessions),
            "sessions": sessions,
            "players": self._newcomers(),
            "warnings": [{"line": line, "message": text} for line, text in warnings],
            "left_out": [{"line": line, "text": text} for line, text in self.contents.left_out],
        } | self._differences(self.steps)
        # An answer to “Did you mean” that is given as the import is confirmed changes no game.
        digests = [evening.file.digest for evening in self.contents.evenings]
        facts = [sessions, said["left_out"], digests, said.get("differences")]
        return said | {"seen": hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:16]}

    def _about_payments(self, step: Step) -> Iterator[str]:
        if step.twin and step.twin.session.settled and step.payments:
            yield _("The club’s session was settled. That stays paid, and what is new is owed.")
        elif step.payments and step.payments.club_has_more:
            yield _("The club has payments for this evening that the phone has not. They stay.")
        for payment in step.payments.doubts[:_MOST_DOUBTS] if step.payments else ():
            yield _(
                "The club also has a payment of %(amount)s from %(payer)s to %(payee)s (%(date)s)."
                " If the phone’s is the same money, it counts twice: after the import, withdraw"
                " one of the two under Payments."
            ) % {
                "amount": format_amount(payment.amount, payment.currency),
                "payer": payment.payer,
                "payee": payment.payee,
                "date": date_format(payment.date),
            }

    def _newcomers(self) -> list[dict[str, Any]]:
        """Whom it adds, and whom it would but for an answer to “Did you mean”."""
        names = {
            tone_folded(name): name
            for step in self.steps
            if step.adds
            for label, name in step.evening.file.roster.names.items()
            if not self._found[name].player and not (step.twin and label in step.twin.labels)
        }
        return [
            {
                "name": name,
                "player": self.chosen[name].pk if name in self.chosen else None,
                "near": [{"id": each.pk, "name": each.label} for each in self._found[name].near],
            }
            for name in names.values()
        ]


def _about_lacking(step: Step) -> Iterator[str]:
    if step.lacking:
        yield _(
            "The club has a result that this copy lacks, in game %s, and still counts it. If it was"
            " undone on the phone, void it in the session, under Correct."
        ) % ", ".join(map(str, step.lacking[:20]))
