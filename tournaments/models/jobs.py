from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.models.titles import job_words


class Job(models.Model):
    """Work for the worker. The row is the truth, and a queue message only wakes the worker."""

    class State(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        RUNNING = "running", _("Running")
        DONE = "done", _("Done")
        FAILED = "failed", _("Failed")

    UNFINISHED = (State.WAITING, State.RUNNING)
    FINISHED = (State.DONE, State.FAILED)

    kind = models.CharField(max_length=40)
    title = models.CharField(max_length=200)
    author = models.CharField(max_length=200)
    language = models.CharField(max_length=12)
    arguments = models.JSONField(default=dict)
    state = models.CharField(max_length=12, choices=State, default=State.WAITING, db_index=True)
    attempt = models.PositiveSmallIntegerField(default=0)
    percent = models.PositiveSmallIntegerField(default=0)
    result = models.JSONField(default=dict)
    created_at = models.DateTimeField(auto_now_add=True)
    touched_at = models.DateTimeField(default=timezone.now)
    """When it was last queued, or last showed a sign of life."""

    def __str__(self) -> str:
        return job_words(self.title)

    def get_absolute_url(self) -> str:
        return reverse("job", args=[self.pk])

    @property
    def finished(self) -> bool:
        return self.state in self.FINISHED


class Upload(models.Model):
    """A job's file. It has its own row, since the job's is rewritten at each step of progress."""

    job = models.OneToOneField(Job, models.CASCADE, related_name="upload")
    content = models.BinaryField()
