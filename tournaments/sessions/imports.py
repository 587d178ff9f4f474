"""Importing a .tln file as a new session: all of it, or nothing."""

from datetime import date
from pathlib import PurePath

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from engine.messages.refusals import Refusal
from engine.notation.decoding import decode, source_line
from replays.errors import Refused
from replays.models import Log
from replays.recording.importing import CheckedFile, check_file, digest_of_log, store_file
from tournaments.accounts.club import the_club
from tournaments.common.actions import log_action
from tournaments.common.mentions import Mentions
from tournaments.jobs.running import Failure, Run, queue_job
from tournaments.models import Direction, Job, Player, Session, Upload, counted
from tournaments.players.attendance import enrol_newcomers

KIND = "import"
_CHECKING = 0.25
"""The share of the progress bar that checking takes."""


def import_file(*, filename: str, content: bytes, author: str, again: bool = False) -> Job:
    title = "".join(character for character in filename if character.isprintable())
    return queue_job(kind=KIND, title=title, author=author, upload=content, again=again)


def run_import(run: Run) -> None:
    job, content = run.job, _uploaded(run.job)
    if content is None:
        raise Failure(**_file_deleted())
    _discard_draft(job)
    try:
        file = check_file(content, lambda done: run.progress(done * _CHECKING))
    except Refused as refused:
        text = source_line(content, refused.line or 0)
        raise Failure(refused.message, code=refused.code, line=refused.line, text=text) from None
    _refuse_duplicate(file, job)
    with transaction.atomic():
        log = Log.objects.create()
        run.update(arguments=job.arguments | {"draft": log.pk})
    try:
        # No session owns the log yet, so nobody sees it while it fills.
        store_file(
            log=log,
            file=file,
            author=job.author,
            progress=lambda done: run.progress(_CHECKING + done * (0.99 - _CHECKING)),
        )
        _publish(run, log, file)
    finally:
        _discard_draft(job)


@transaction.atomic
def _publish(run: Run, log: Log, file: CheckedFile) -> None:
    _refuse_duplicate(file, run.job)
    anticlockwise = file.tags.get("direction", "").lower() == Direction.ANTICLOCKWISE
    session = Session.objects.create(
        log=log,
        name=(file.tags.get("event", "").strip() or PurePath(run.job.title).stem)[:120],
        date=_date(file.tags.get("date", "")),
        direction=Direction.ANTICLOCKWISE if anticlockwise else Direction.CLOCKWISE,
        currency=the_club().currency,
        imported_digest=file.digest,
    )
    enrol_newcomers(session)
    path = session.get_absolute_url()
    log_action(run.job.author, gettext_noop("Imported {session}"), path=path, session=session)
    say = file.roster.wording.say
    warnings = [{"line": note.line, "message": say(note)} for note in file.warnings[:50]]
    run.finish(session=session.pk, games=file.games, warnings=warnings)


def _refuse_duplicate(file: CheckedFile, job: Job) -> None:
    if not job.arguments["again"] and (twin := _twin(file)):
        message = _("These games are already in the club, as “%(name)s”.") % {"name": twin.name}
        raise Failure(message, code="duplicate", session=twin.pk)


def _twin(file: CheckedFile) -> Session | None:
    """A session imported from the same games, or one that they were exported from."""
    if imported := Session.objects.filter(counted(), imported_digest=file.digest).first():
        return imported
    alike = Session.objects.filter(counted(), log__games__number=file.games).exclude(
        log__games__number=file.games + 1
    )
    for name in list(file.roster.names.values())[:8]:
        alike = alike.filter(log__participants__name=name)
    return next((session for session in alike if digest_of_log(session.log) == file.digest), None)


def forget_files(player: Player, mentions: Mentions) -> None:
    """Deletes what imports have kept of files that may name the player, whatever the spelling."""
    attended = set(player.attendances.values_list("session", flat=True))
    for job in Job.objects.select_for_update().filter(kind=KIND).order_by("pk"):
        if job.state == Job.State.DONE:
            said = [job.title, *(note["message"] for note in job.result["warnings"])]
            if job.result["session"] not in attended and not any(map(mentions.may_be_in, said)):
                continue
            job.result["warnings"] = []
        # A refused file may be unreadable, or have the name misspelt. One that waits would bring
        # the player back, and a worker that is reading it stops when its job is no longer running.
        elif job.state == Job.State.FAILED or _may_name(job, mentions):
            job.state, job.result = Job.State.FAILED, _file_deleted()
            Upload.objects.filter(job=job).delete()
            _discard_draft(job)
        else:
            continue
        job.title = _("Import a file")
        job.save(update_fields=["title", "state", "result"])


def _may_name(job: Job, mentions: Mentions) -> bool:
    try:
        text, _assumed = decode(_uploaded(job) or b"")
    except Refusal:
        return True
    return mentions.may_be_in(job.title) or mentions.may_be_in(text)


def _uploaded(job: Job) -> bytes | None:
    upload = Upload.objects.filter(job=job).first()
    return bytes(upload.content) if upload else None


def _file_deleted() -> dict[str, str]:
    message = _("The file was deleted when a player was anonymised, since it may have named them.")
    return {"message": message, "code": "file_deleted"}


def discard_abandoned_drafts() -> None:
    """Those of imports that were given up because they killed the worker every time."""
    for job in Job.objects.filter(kind=KIND, state=Job.State.FAILED, arguments__has_key="draft"):
        _discard_draft(job)


def _discard_draft(job: Job) -> None:
    Log.objects.filter(pk=job.arguments.get("draft"), session=None).delete()


def _date(text: str) -> date:
    """Only year-month-day is read, since 01/02 is two different days. The tag itself is kept."""
    try:
        return date.fromisoformat(text.strip().replace(".", "-").replace("/", "-"))
    except ValueError:
        return timezone.localdate()
