from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import select_template

from tournaments.accounts.access import organiser_only
from tournaments.common.views import page_of
from tournaments.jobs.running import retry_job
from tournaments.models import Job


@organiser_only
def job_list(request: HttpRequest) -> HttpResponse:
    jobs = Job.objects.defer("arguments", "result").order_by("-pk")
    if only_failed := "failed" in request.GET:
        jobs = jobs.filter(state=Job.State.FAILED)
    context = {"page": page_of(request, jobs), "only_failed": only_failed}
    return render(request, "tournaments/jobs/list.html", context)


@organiser_only
def job(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(Job, pk=pk)
    if request.method == "POST":
        retry_job(job=found)
        return redirect(found)
    outcome = select_template([f"tournaments/jobs/{name}.html" for name in _outcomes(found)])
    return render(request, "tournaments/jobs/job.html", {"job": found, "outcome": outcome})


def _outcomes(job: Job) -> list[str]:
    """A kind of job may have a template for its result, and one for the refusals that it names."""
    if job.state != Job.State.FAILED:
        return [f"{job.kind}_outcome", "outcome"]
    return [f"{job.kind}_refusal", "failure"] if "code" in job.result else ["failure"]
