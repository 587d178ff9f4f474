"""One request of the Correct page. A tap sends the whole draft, and gets it back changed."""

from functools import partial
from http import HTTPStatus
from typing import Any, NamedTuple

from markupsafe import Markup

from replays.correcting.corrector import Corrector, Preview
from replays.correcting.draft import Draft
from replays.correcting.form import MAX_REASON, Form, Recorded
from replays.correcting.page import Page
from replays.correcting.panel import Asked
from replays.correcting.questions import Posted, Text, last
from replays.correcting.stale import carry_over
from replays.correcting.taps import tapped
from replays.errors import Declined, in_words
from replays.language import gettext as _
from replays.reading import reasons
from replays.reading.history import changes_since, history, sheet_at
from replays.reading.rule_names import name_in_tag
from replays.records import Kind
from replays.screens.audit import entry_html
from replays.screens.environment import render
from replays.screens.sentences import changes_html
from replays.store.chain import Sent
from replays.store.roster import LogRoster
from replays.store.sheets import Sheet


class Answer(NamedTuple):
    html: Markup
    status: HTTPStatus = HTTPStatus.OK

    @property
    def saved(self) -> bool:
        return self.status is HTTPStatus.NO_CONTENT


def correct(corrector: Corrector, posted: Posted) -> Answer:
    """`posted` is empty when the page is opened."""
    screen, game = _Screen(corrector, posted), corrector.log.game(corrector.number)
    try:
        corrector.check_may_open(game)
    except Declined as declined:
        return screen.cannot(
            declined.message, HTTPStatus.FORBIDDEN if game else HTTPStatus.NOT_FOUND
        )
    if game is None:
        message = _("This game has been undone since you last looked, so nothing was saved.")
        return screen.cannot(message, HTTPStatus.NOT_FOUND)
    try:
        with in_words():
            return screen.answer(Recorded(Sheet.of(game), LogRoster(corrector.log)))
    except Declined as declined:
        return screen.cannot(declined.message, HTTPStatus.BAD_REQUEST)


class _Screen:
    def __init__(self, corrector: Corrector, posted: Posted) -> None:
        self.corrector, self.posted = corrector, posted
        self.reason = Text(_("Another reason"), longest=MAX_REASON, required=False)

    def answer(self, now: Recorded) -> Answer:
        corrector, posted = self.corrector, self.posted
        log, number = corrector.log, corrector.number
        form = Form.read(posted) if posted else Form.of(now, log.seq)
        since = changes_since(log, number, form.seq)
        shown = sheet_at(log, number, form.seq) if since else None
        draft = Draft(form, Recorded(shown, now.roster) if shown else now)
        confirmed = "confirm" in posted
        if tap := tapped(draft, corrector, posted):
            if tap.panel:
                return self._show("panel", form, panel=tap.panel, opened=tap.name)
            draft, confirmed = draft.changed(tap.fields), False
        if not since:
            return self._saved_or_previewed(draft, confirmed=confirmed)

        entries = history(log, since, hide_cards=corrector.hide_cards)
        news = Markup().join(entry_html(entry, corrector.home) for entry in entries)
        carried, clashes = carry_over(draft, now, log.seq, posted)
        if carried is None:
            return self._show("pause", draft.form, news=news, clashes=clashes)
        # An exchange that is made twice undoes itself.
        if draft.edit.exchange and any(event.kind == Kind.CORRECTION for event in since):
            return self._show("pause", carried, news=news, clashes=[])
        # A table that plays on would otherwise be ahead of every preview, for ever.
        only_play = draft.sheet.over == now.sheet.over and all(e.kind == Kind.LINE for e in since)
        confirmed = confirmed and only_play and form.caught_up
        return self._saved_or_previewed(Draft(carried, now), confirmed=confirmed, news=news)

    def cannot(self, problem: str, status: HTTPStatus) -> Answer:
        typed = last(self.posted.get("new-text")) or last(self.posted.get("text"))
        return self._show("cannot", None, problem=problem, typed=typed)._replace(status=status)

    def _saved_or_previewed(self, draft: Draft, *, confirmed: bool, news: str = "") -> Answer:
        unsaved = ""
        if confirmed:
            try:
                self.corrector.save(draft.edit, self._why(), Sent(self.corrector.log.seq))
            except Declined as declined:
                unsaved = declined.message
            else:
                return Answer(Markup(), HTTPStatus.NO_CONTENT)
        preview, problem = self._preview(draft)
        return self._show(
            "draft",
            draft.form,
            news=news,
            page=Page(draft, preview.games, problem, may_set_rules=self.corrector.may_set_rules),
            unsaved=unsaved or (problem and problem.message),
            warnings=preview.warnings,
            reasons=[(each, reasons.in_own_language(each)) for each in reasons.FOR_A_CORRECTION],
            own_reason=Asked("reason", self.reason, self.posted.get("reason", ())),
        )

    def _why(self) -> str:
        """The button that saves has a reason as its value, or none if one was typed."""
        with in_words():
            tap, typed = (self.reason.read(self.posted.get(n, ())) for n in ("confirm", "reason"))
        return str(tap or typed or "")

    def _preview(self, draft: Draft) -> tuple[Preview, Declined | None]:
        try:
            return self.corrector.preview(draft.edit) if draft.differs else Preview([]), None
        except Declined as declined:
            return Preview([]), None if declined.code == "no_change" else declined

    def _show(self, template: str, form: Form | None, **values: Any) -> Answer:
        as_changes = partial(changes_html, name_rules=name_in_tag)
        values |= {"corrector": self.corrector, "form": form, "as_changes": as_changes}
        return Answer(render(f"correct/{template}", **values))
