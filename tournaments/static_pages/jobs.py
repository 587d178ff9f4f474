"""Asking for static pages, and the worker's part."""

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.common.actions import log_action
from tournaments.jobs.files import file_of, folder
from tournaments.jobs.running import Failure, Run, queue_job
from tournaments.models import Job, Season, Tournament
from tournaments.static_pages.archive import write_pages
from tournaments.static_pages.contents import count_private_events

KIND = "static_pages"
SUBJECTS: dict[str, type[Tournament | Season]] = {"tournament": Tournament, "season": Season}


@transaction.atomic
def export_pages(*, subject: Tournament | Season, author: str, private_events: bool = False) -> Job:
    """`private_events` takes in the games of a season's events that are not shared."""
    phrase = gettext_noop("Exported {event} as static pages")
    log_action(author, phrase, path=subject.get_absolute_url(), event=subject)
    return queue_job(
        kind=KIND,
        title=_("Static pages of %(event)s") % {"event": subject},
        author=author,
        of=subject._meta.model_name,
        pk=subject.pk,
        private_events=private_events,
    )


def run_export(run: Run) -> None:
    asked = run.job.arguments
    subject = SUBJECTS[asked["of"]].objects.filter(pk=asked["pk"]).first()
    if subject is None:
        raise Failure(_("It was deleted before its pages could be made."))
    folder().mkdir(exist_ok=True)
    path, private_events = file_of(run.job), asked["private_events"]
    pages = write_pages(path, subject, private_events=private_events, progress=run.progress)
    left_out = 0 if private_events else count_private_events(subject)
    run.finish(name=subject.name, pages=pages, size=path.stat().st_size, left_out=left_out)
