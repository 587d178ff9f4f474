"""Using the import page, with the worker run between the clicks."""

from django.core.files.uploadedfile import SimpleUploadedFile

from tournaments import tasks
from tournaments.models import Job
from tournaments.sessions.imports import import_file


def upload(organiser, content, name="night.tln"):
    content = content.encode() if isinstance(content, str) else content
    address = organiser.post("/import/", {"file": SimpleUploadedFile(name, content)}).url
    tasks.run(Job.objects.latest("pk").pk)
    return organiser.get(address)


def answer(organiser, page, action="import", **fields):
    address, job = page.request["PATH_INFO"], page.context["job"]
    organiser.post(address, {"action": action, "seen": job.result.get("seen", "")} | fields)
    tasks.run(job.pk)
    return organiser.get(address)


def result_of(content, name="scores.csv", **options):
    content = content.encode() if isinstance(content, str) else content
    job = import_file(filename=name, content=content, author="lan", **options)
    tasks.run(job.pk)
    job.refresh_from_db()
    return job.result
