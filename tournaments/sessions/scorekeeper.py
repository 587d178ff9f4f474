"""An official or a table's phone, recording in a session: what the club checks, and keeps up."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from django.utils.translation import gettext_noop

from replays.models import Log
from replays.recording import writing
from replays.recording.last_tap import LastTap, last_tap, phones_last_tap
from replays.recording.scorekeeper import Scorekeeper
from replays.records import StoredGame
from replays.store.chain import Sent
from tournaments.models import Session, Table
from tournaments.players.attendance import enrol_newcomers
from tournaments.sessions import changes
from tournaments.sessions.phone_limits import check_names, check_phone_may_change
from tournaments.tables import checks


class ClubScorekeeper(Scorekeeper):
    def __init__(
        self, session: Session, author: str, *, by_official: bool, may_seat: bool = True
    ) -> None:
        super().__init__(session.log, author, session.currency)
        self.by_official, self.may_seat = by_official, may_seat
        self._session = session
        self._table: Table | None = None

    def changing(self) -> AbstractContextManager[object]:
        return changes.changing(self._session)

    @contextmanager
    def locked(self) -> Iterator[None]:
        with self.changing():
            self._session.log.refresh_from_db(from_queryset=Log.objects.select_for_update())
            self.log = self._session.log
            yield

    @contextmanager
    def going_back(self) -> Iterator[None]:
        with changes.going_back(self._session, self.author) as self._table:
            yield

    def writing(
        self, sent: Sent | None = None, *, by_official: bool = True
    ) -> AbstractContextManager[writing.LogWriter]:
        return changes.writing_in(self._session, self.author, sent, by_official=by_official)

    def undoable(self, game: StoredGame) -> LastTap:
        return undoable(game, self._table, by_official=self.by_official)

    def catch_up(self) -> None:
        self._session.refresh_from_db()
        self.log = self._session.log

    def check_may_change(self, *, rules: bool, seats: bool) -> None:
        if not self.by_official:
            check_phone_may_change(self._session, rules=rules, seats=seats)

    def undid(self) -> None:
        if self.by_official:
            self._log_action(gettext_noop("Undid the last entry of {session}"))

    def changed_queue(self) -> None:
        enrol_newcomers(self._session)
        changes.refresh(self._session)

    def changed_table(self, *, wrote: bool, names_before: int) -> None:
        if wrote:
            self._log_action(gettext_noop("Changed the seats or rules of {session}"))
        if not self.by_official and self._session.log.participants.count() > names_before:
            check_names(self._session.log)

    def _log_action(self, phrase: str) -> None:
        changes.log_change(self._session, self.author, phrase)


def undoable(game: StoredGame, table: Table | None, *, by_official: bool) -> LastTap:
    """What an undo would take back from the log whose last game this is."""
    if by_official:
        # The round would only write its own change of seats again.
        reseats = table and table.changes.filter(from_game=game.number + game.over)
        return last_tap(game, past_seats=bool(reseats))
    writing.check_open(game.log)
    checks.check_phone_may_record(table)
    return phones_last_tap(game, accepted=changes.accepted_seq(table))
