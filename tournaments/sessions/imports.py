"""Importing a .tln file or a grid of scores: all of it, or nothing."""

import json
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from engine.messages.refusals import Refusal
from engine.notation.decoding import decode
from replays.links import read_link
from replays.models import Log
from replays.recording.importing import store_file
from tournaments.accounts.club import lock_club, the_club
from tournaments.common.actions import log_action
from tournaments.common.export_tags import session_with_identity
from tournaments.common.mentions import Mentions
from tournaments.common.tables.reading import is_workbook
from tournaments.jobs.running import Failure, Run, queue_job, requeue_job
from tournaments.models import Direction, Job, Player, Session, Upload
from tournaments.money.handed_in import record_as_paid, take_in
from tournaments.players.attendance import enrol_newcomers
from tournaments.sessions.details import mark_settled
from tournaments.sessions.importing.extending import extend
from tournaments.sessions.importing.options import Options, Unclear
from tournaments.sessions.importing.paying import finder_of_players
from tournaments.sessions.importing.plan import Plan
from tournaments.sessions.importing.reading import read_file
from tournaments.sessions.importing.steps import Step

KIND = "import"
_CHECKING = 0.25
"""The share of the progress bar that checking takes."""


def import_file(
    *, filename: str, content: bytes, author: str, preview: bool = False, **options: Any
) -> Job:
    """`options` are those of `Options`. A `preview` stores nothing, and keeps the file."""
    title = "".join(character for character in filename if character.isprintable())
    return queue_job(
        kind=KIND, title=title, author=author, upload=content, preview=preview, **options
    )


def import_link(*, link: str, author: str, preview: bool = False, **options: Any) -> Job:
    """The evening in a link from the phone app. One that is damaged is declined at once."""
    content, filename = read_link(link).encode(), f"{_('Handed in')}.tln"
    return import_file(
        filename=filename, content=content, author=author, preview=preview, **options
    )


def import_again(*, job: Job, options: Options, seen: str | None) -> None:
    """Imports a file that still waits, if that does what its preview `seen` said. Else previews."""
    waiting = Job.objects.filter(pk=job.pk, upload__isnull=False)
    requeue_job(waiting, job.arguments | options._asdict() | {"preview": True, "seen": seen})


@transaction.atomic
def discard_file(*, job: Job) -> None:
    """The organiser has changed their mind about a file that was only previewed, or refused."""
    Job.objects.filter(pk=job.pk, state__in=Job.FINISHED, upload__isnull=False).delete()


def run_import(run: Run) -> None:
    job, content = run.job, uploaded(run.job)
    if content is None:
        raise Failure(**_file_deleted())
    _discard_drafts(job)
    options = Options.of(job.arguments)
    try:
        contents = read_file(
            job.title,
            content,
            options,
            the_club().currency,
            lambda done: run.progress(done * _CHECKING),
        )
        plan = Plan(contents, options)
        summary = plan.summary()
        if job.arguments.get("preview") and not _is_confirmed(summary, job, options):
            run.update(state=Job.State.DONE, percent=100, result=summary | {"preview": True})
        else:
            _publish(run, plan, _drafts(run, plan), summary["seen"])
    except Unclear as unclear:
        raise Failure(unclear.message, code=unclear.code, **unclear.details) from None
    finally:
        _discard_drafts(job)


def _is_confirmed(summary: dict[str, Any], job: Job, options: Options) -> bool:
    doubts = {each["name"] for each in summary["players"] if each["near"]}
    return job.arguments.get("seen") == summary["seen"] and doubts <= set(options.players)


def _drafts(run: Run, plan: Plan) -> list[Log]:
    """A log for each new session. No session owns them yet, so nobody sees them fill."""
    files = [step.evening.file for step in plan.steps if not step.twin]
    with transaction.atomic():
        logs = [Log.objects.create() for _file in files]
        run.update(arguments=run.job.arguments | {"draft": [log.pk for log in logs]})
    for index, (log, file) in enumerate(zip(logs, files, strict=True)):

        def progress(done: float, index: int = index) -> None:
            run.progress(_CHECKING + (index + done) / len(files) * (0.99 - _CHECKING))

        store_file(log=log, file=file, author=run.job.author, progress=progress)
    return logs


@transaction.atomic
def _publish(run: Run, planned: Plan, drafts: list[Log], seen: str) -> None:
    # One import at a time, or two copies of an evening could each find that it is new.
    lock_club()
    twins = [step.twin.session.log_id for step in planned.steps if step.twin]
    list(Log.objects.select_for_update().filter(pk__in=twins).order_by("pk"))
    plan = Plan(planned.contents, Options.of(run.job.arguments))
    summary, logs, author = plan.summary(), iter(drafts), run.job.author
    if summary.pop("seen") != seen:
        message = _("These games changed in the club during the import. Try it again.")
        raise Unclear("changed", message)
    for step, said in zip(plan.steps, summary["sessions"], strict=True):
        if step.changes:
            session = _go_on(step, author) if step.twin else _create(step, plan, next(logs))
            player = finder_of_players(step.evening, step.twin, session)
            enrol_newcomers(session, plan.chosen)
            if step.payments:
                take_in(session, step.payments.each, player, author)
            phrase = gettext_noop("Imported {session}")
            log_action(author, phrase, path=session.get_absolute_url(), session=session)
            said["id"] = session.pk
            summary.setdefault("session", session.pk)
    run.finish(**summary)


def _go_on(step: Step, author: str) -> Session:
    assert step.twin
    session = step.twin.session
    if session.settled and step.payments:
        mark_settled(session=session, settled=False, author=author)
        record_as_paid(session, author)
    return extend(step, author) if step.adds else session


def _create(step: Step, plan: Plan, log: Log) -> Session:
    evening = step.evening
    anticlockwise = evening.file.tags.get("direction", "").lower() == Direction.ANTICLOCKWISE
    is_copy = evening.identity and session_with_identity(evening.identity)
    return Session.objects.create(
        log=log,
        name=evening.name,
        date=step.day,
        direction=Direction.ANTICLOCKWISE if anticlockwise else Direction.CLOCKWISE,
        currency=plan.contents.currency,
        for_stakes=step.for_stakes,
        settled=step.settled,
        imported_digest=evening.file.digest,
        imported_id="" if is_copy else evening.identity,
    )


def forget_files(player: Player, mentions: Mentions) -> None:
    """Deletes what imports have kept of files that may name the player, whatever the spelling."""
    attended = set(player.attendances.values_list("session", flat=True))
    for job in Job.objects.select_for_update().filter(kind=KIND).order_by("pk"):
        if job.state == Job.State.DONE and "preview" not in job.result:
            said = json.dumps([job.title, job.arguments, job.result], ensure_ascii=False)
            made = {job.result["session"], *(s["id"] for s in job.result.get("sessions", ()))}
            if not made & attended and not mentions.may_be_in(said):
                continue
            job.result = {key: job.result[key] for key in ("session", "games")} | {"warnings": []}
        # A refused file may be unreadable, or have the name misspelt. One that waits would bring
        # the player back, and a worker that is reading it stops when its job is no longer running.
        elif job.finished or _may_name(job, mentions):
            job.state, job.result = Job.State.FAILED, _file_deleted()
            Upload.objects.filter(job=job).delete()
            _discard_drafts(job)
        else:
            continue
        job.title, job.arguments = _("Import a file"), {}
        job.save(update_fields=["title", "state", "arguments", "result"])


def _may_name(job: Job, mentions: Mentions) -> bool:
    content = uploaded(job) or b""
    try:
        text, _assumed = decode(content)
    except Refusal:
        return True
    return is_workbook(content) or mentions.may_be_in(job.title) or mentions.may_be_in(text)


def uploaded(job: Job) -> bytes | None:
    upload = Upload.objects.filter(job=job).first()
    return bytes(upload.content) if upload else None


def _file_deleted() -> dict[str, str]:
    message = _("The file was deleted when a player was anonymised, since it may have named them.")
    return {"message": message, "code": "file_deleted"}


def discard_abandoned_drafts() -> None:
    """Those of imports that were given up because they killed the worker every time."""
    for job in Job.objects.filter(kind=KIND, state=Job.State.FAILED, arguments__has_key="draft"):
        _discard_drafts(job)


def _discard_drafts(job: Job) -> None:
    drafts = job.arguments.get("draft", [])
    # A job that an earlier release queued has just one.
    Log.objects.filter(
        pk__in=[drafts] if isinstance(drafts, int) else drafts, session=None
    ).delete()
