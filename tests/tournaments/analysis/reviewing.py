"""Short ways to have games reviewed, and to read a review."""

from django.urls import reverse

from tournaments import tasks
from tournaments.analysis.backlog import keep_up_with_games
from tournaments.analysis.reviews import request_review
from tournaments.models import Job

TWO = ("An", "Bình")


def work():
    """One of the worker's rounds, and the job that it starts."""
    keep_up_with_games()
    for job in Job.objects.filter(kind="review", state=Job.State.WAITING):
        tasks.run(job.pk)


def reviewed(session, number=1):
    request_review(session=session, number=number, author="lan")
    work()


def shown(client, session, number=1):
    return client.get(reverse("positions", args=[session.pk, number])).json()
