"""How a call answers with a job."""

from rest_framework import serializers, status
from rest_framework.response import Response

from tournaments.models import Job


class JobSerializer(serializers.ModelSerializer[Job]):
    result = serializers.DictField(help_text="What it made or, if it failed, a `message`.")

    class Meta:
        model = Job
        fields = ["id", "kind", "title", "author", "state", "percent", "result", "created_at"]


QUEUED = {202: JobSerializer}


def queued(job: Job) -> Response:
    job.refresh_from_db()
    return Response(JobSerializer(job).data, status.HTTP_202_ACCEPTED)
