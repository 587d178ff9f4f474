"""Sessions: starting one, recording in it, and reading its log."""

from collections.abc import Callable
from typing import Any

import django_filters
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, status
from rest_framework.request import Request
from rest_framework.response import Response

from replays.errors import AlreadyRecorded
from replays.models import Event
from replays.prepared import Argument, first, prepared
from replays.reading.games import log_report
from replays.reading.history import history
from replays.recorder.taps import Tap
from replays.rotation.next_game import next_table
from replays.store.chain import Sent
from replays.store.roster import LogRoster
from replays.upkeep.verification import fingerprint
from tournaments.accounts.access import session_numbered
from tournaments.analysis import splits
from tournaments.analysis.api import SessionReviews
from tournaments.analysis.reviews import progress_of, request_session_reviews
from tournaments.common.api.base import (
    SPREADSHEET,
    Resource,
    SpreadsheetQuery,
    file_of,
    get,
    no_content,
    post,
)
from tournaments.common.api.fields import (
    DayFilter,
    IdFilter,
    Link,
    Seq,
)
from tournaments.common.views import public_url
from tournaments.models import Session, counted
from tournaments.sessions import details, recording
from tournaments.sessions.closing import close_session, reopen_session
from tournaments.sessions.exports import grid_download, log_download
from tournaments.sessions.fingerprints import check_kept
from tournaments.sessions.seats import move_player
from tournaments.sessions.serializers import (
    Change,
    EventSerializer,
    KeptFingerprint,
    LogQuery,
    NewLine,
    NewSession,
    NewTap,
    PlayerMove,
    SessionChanges,
    SessionReport,
    SessionSerializer,
    Setup,
    Since,
    Undo,
    Verification,
)
from tournaments.sessions.setup import change_table, start_session
from tournaments.sessions.sharing import open_table_link, revoke_table_link, share_session


class SessionFilter(django_filters.FilterSet):
    player = IdFilter("attendances__player")
    tournament = IdFilter("table__round__tournament")
    since = DayFilter("date", "gte")
    until = DayFilter("date", "lte")
    closed = django_filters.BooleanFilter("log__closed")
    set_aside = django_filters.BooleanFilter(
        help_text="True lists those alone. Else they are left out."
    )

    def filter_queryset(self, queryset: QuerySet[Session]) -> QuerySet[Session]:
        asked = self.form.cleaned_data["set_aside"]
        found: QuerySet[Session] = super().filter_queryset(queryset)
        return found if asked else found.filter(counted())


@prepared
def _events(log: Argument, low: Argument, high: Argument) -> QuerySet[Event]:
    return Event.objects.filter(log=log, seq__range=(low, high)).order_by("seq")


_RECORDED = {201: Seq, 200: Seq}


class Sessions(mixins.ListModelMixin, Resource):
    """One table's games. Each table of a tournament's round has a session too."""

    queryset = Session.objects.select_related("log")
    serializer_class = SessionSerializer
    filterset_class = SessionFilter
    referees_may = {
        *("list", "retrieve", "log", "events", "history", "verification", "table"),
        *("spreadsheet", "reviews", "ask_for_reviews"),
        *("add_event", "taps", "undo", "close", "reopen"),
    }

    def get_object(self) -> Session:
        if session := first(session_numbered(self.kwargs["pk"])):
            return session
        raise Http404

    @extend_schema(request=NewSession, responses={201: SessionSerializer})
    def create(self, request: Request) -> Response:
        """Opens game 1."""
        session = start_session(author=self.author, **self.body(NewSession))
        return self.answer(session, status.HTTP_201_CREATED)

    @extend_schema(responses=SessionReport)
    def retrieve(self, request: Request, pk: int) -> Response:
        """With `games`, `totals` and `next` as `check --json` gives them."""
        session = self.get_object()
        report = log_report(session.log, hide_cards=False)
        return Response({**SessionSerializer(session).data, **report})

    @extend_schema(request=SessionChanges)
    @transaction.atomic
    def partial_update(self, request: Request, pk: int) -> Response:
        """A tournament's table takes only `shared`."""
        session, author, new = (
            self.get_object(),
            self.author,
            self.body(SessionChanges, partial=True),
        )
        if "shared" in new:
            share_session(session=session, shared=new["shared"], author=author)
        if "name" in new or "date" in new:
            name, date = new.get("name", session.name), new.get("date", session.date)
            details.rename_session(session=session, name=name, date=date, author=author)
        if "phone_may_mend" in new:
            details.let_phone_mend(session=session, allowed=new["phone_may_mend"], author=author)
        if "settled" in new:
            details.mark_settled(session=session, settled=new["settled"], author=author)
        if "set_aside" in new:
            details.set_aside(session=session, aside=new["set_aside"], author=author)
        return self.current()

    @extend_schema(
        responses=file_of("text/plain"), parameters=[LogQuery], operation_id="sessions_log"
    )
    def log(self, request: Request, pk: int) -> HttpResponse:
        """The log as it now stands."""
        bare = not self.query(LogQuery)["export"]
        return log_download(self.get_object(), hide_cards=False, bare=bare)

    @get(SPREADSHEET, SpreadsheetQuery)
    def spreadsheet(self, request: Request, pk: int) -> HttpResponse:
        """The scores, with a column for each player and a row for each game."""
        return grid_download(self.get_object(), **self.query(SpreadsheetQuery))

    @get(EventSerializer(many=True), Since)
    def events(self, request: Request, pk: int) -> Response:
        """Everything that was ever added to the log, oldest first."""
        log, since = self.get_object().log, self.query(Since)["since"]
        numbers = self.page(range(since + 1, log.seq + 1))
        page = _events(log.pk, numbers[0], numbers[-1]) if numbers else []
        serialized = EventSerializer(page, many=True, context={"roster": LogRoster(log)})
        return self.get_paginated_response(serialized.data)

    @extend_schema(request=NewLine, responses=_RECORDED)
    @events.mapping.post  # type: ignore[untyped-decorator]
    def add_event(self, request: Request, pk: int) -> Response:
        """Adds exactly this line. The same `key` again gets 200 and the first answer."""
        session, body = self.get_object(), self.body(NewLine)
        sent = Sent(body["seq"], body["key"], body["line"])
        return self._once(recording.record_line, session, sent, text=body["line"])

    @post(NewTap, _RECORDED)
    def taps(self, request: Request, pk: int) -> Response:
        """As the recorder does: it starts the next game, follows a rotation and implies passes."""
        session, body = self.get_object(), self.body(NewTap)
        sent = Sent(body["seq"], body["key"], f"{body['ahead']} {body['line']}")
        tap = Tap(body["line"], body["ahead"])
        return self._once(recording.record_tap, session, sent, tap=tap, by_official=True)

    @post(Undo)
    def undo(self, request: Request, pk: int) -> Response:
        """Takes back the last line or tap."""
        session, body = self.get_object(), self.body(Undo)
        sent = Sent(body["seq"])
        recording.undo_last(session=session, author=self.author, reason=body["reason"], sent=sent)
        return self.current()

    @post()
    def close(self, request: Request, pk: int) -> Response:
        """Stops recording."""
        close_session(session=self.get_object(), author=self.author)
        return self.current()

    @post()
    def reopen(self, request: Request, pk: int) -> Response:
        """Allows recording again."""
        reopen_session(session=self.get_object(), author=self.author)
        return self.current()

    @get(Setup)
    def table(self, request: Request, pk: int) -> Response:
        """The seats, rules, stake and rotation of the next game."""
        return Response(Setup(next_table(self.get_object().log)).data)

    @extend_schema(request=Setup)
    @table.mapping.put  # type: ignore[untyped-decorator]
    def change_table(self, request: Request, pk: int) -> Response:
        """Sets them from the next game on."""
        change_table(session=self.get_object(), author=self.author, **self.body(Setup))
        return self.current()

    @post(PlayerMove, Setup)
    def move(self, request: Request, pk: int) -> Response:
        """Moves one player, or a latecomer, to a seat, to the queue or home."""
        session = self.get_object()
        move_player(session=session, author=self.author, by_official=True, **self.body(PlayerMove))
        return Response(Setup(next_table(session.log)).data)

    @post(answer=Link)
    def link(self, request: Request, pk: int) -> Response:
        """What the table's QR code holds. It is made if there is none."""
        link = open_table_link(session=self.get_object(), author=self.author)
        return Response({"url": public_url(request, link.get_absolute_url())})

    @extend_schema(responses={204: None})
    @link.mapping.delete  # type: ignore[untyped-decorator]
    def revoke_link(self, request: Request, pk: int) -> Response:
        """No phone that scanned it can record any more."""
        revoke_table_link(session=self.get_object(), author=self.author)
        return no_content()

    @get(Change(many=True))
    def history(self, request: Request, pk: int) -> Response:
        """Who changed what, when and why, newest first. A page is a number of events."""
        log = self.get_object().log
        page = self.page(log.events.order_by("-seq"))
        return self.paged(history(log, page, hide_cards=False), Change)

    @get(Verification, KeptFingerprint)
    def verification(self, request: Request, pk: int) -> Response:
        """Checks the hash chain and every stored figure, and looks for a kept fingerprint."""
        session = self.get_object()
        check = check_kept(session, self.query(KeptFingerprint)["fingerprint"])
        found = {
            "matches": check.match and check.match.seq,
            "fingerprint": fingerprint(session.log),
        }
        return Response(Verification(check._asdict() | found).data)

    @get(SessionReviews)
    def reviews(self, request: Request, pk: int) -> Response:
        """Each player's results in the reviewed games, split into the deal and the play."""
        session = self.get_object()
        players = [{"name": name, **split._asdict()} for name, split in splits.of_session(session)]
        found = {"players": players, **progress_of(session.log.games.all())._asdict()}
        return Response(SessionReviews(found).data)

    @extend_schema(request=None, responses={202: SessionReviews})
    @reviews.mapping.post  # type: ignore[untyped-decorator]
    def ask_for_reviews(self, request: Request, pk: int) -> Response:
        """Of every game with plays that has none, up to 1,000 at a time."""
        request_session_reviews(session=self.get_object(), author=self.author)
        return Response(self.reviews(request, pk).data, status.HTTP_202_ACCEPTED)

    def _once(
        self, record: Callable[..., None], session: Session, sent: Sent, **what: Any
    ) -> Response:
        try:
            record(session=session, author=self.author, sent=sent, **what)
        except AlreadyRecorded as first:
            return Response({"seq": first.seq})
        return Response({"seq": session.log.seq}, status.HTTP_201_CREATED)
