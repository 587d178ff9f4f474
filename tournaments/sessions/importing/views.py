"""The import page: a file is chosen, previewed by the worker, and then confirmed."""

from contextlib import suppress
from datetime import date
from decimal import Decimal
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from replays.errors import Declined
from replays.formats import format_amount
from tournaments.accounts.access import organiser_only
from tournaments.common.forms import errors_into
from tournaments.common.tables.choosing import shown_table
from tournaments.common.tables.reading import read_book
from tournaments.common.views import posted
from tournaments.models import Job
from tournaments.sessions import imports
from tournaments.sessions.importing.differences import Version
from tournaments.sessions.importing.forms import ImportForm, OptionsForm
from tournaments.sessions.importing.grid_layout import ROLE_NAMES, layout_of
from tournaments.sessions.importing.options import Options
from tournaments.sessions.importing.reading import is_grid

_SIDES = {"club": _("In the club"), "file": _("In the file")}
_VERSIONS = {
    Version.CLUB: _("Keep the club’s"),
    Version.FILE: _("Take the file’s, as a correction"),
    Version.BOTH: _("They are different games: add the file’s, from this one on, after the club’s"),
}


@organiser_only
def new_import(request: HttpRequest) -> HttpResponse:
    form = ImportForm(posted(request), request.FILES or None)
    if form.is_valid():
        file, link, author = form.cleaned_data["file"], form.cleaned_data["link"], str(request.user)
        with errors_into(form, "link"):
            if link:
                job = imports.import_link(link=link, author=author, preview=True)
            else:
                source = {"filename": file.name, "content": file.read()}
                job = imports.import_file(**source, author=author, preview=True, needs_date=True)
            return redirect("import-preview", job.pk)
    return render(request, "tournaments/sessions/import.html", {"form": form})


@organiser_only
def preview(request: HttpRequest, pk: int) -> HttpResponse:
    action = request.POST.get("action")
    if (job := Job.objects.filter(kind=imports.KIND, pk=pk).first()) and action == "discard":
        imports.discard_file(job=job)
    if job is None or action == "discard":
        return redirect("import")
    context: dict[str, Any] = {"job": job, "result": job.result}
    if job.finished and (content := imports.uploaded(job)) is not None:
        options, grid = Options.of(job.arguments), is_grid(job.title, content)
        form = OptionsForm(posted(request), options, refusal=job.result, is_grid=grid)
        if form.is_valid():
            seen = request.POST.get("seen") if action == "import" else None
            imports.import_again(job=job, options=form.options(), seen=seen)
            return redirect("import-preview", pk)
        context |= {"form": form, "table": grid and _table(content, options, job.result)}
        context |= _plan(job, options) | _differences(job, options)
    elif request.method == "POST":
        return redirect("import-preview", pk)
    return render(request, "tournaments/sessions/import_preview.html", context)


def _table(content: bytes, options: Options, result: dict[str, Any]) -> dict[str, Any] | None:
    marked = result.get("lines") or [result.get("line") or 0]
    with suppress(Declined):  # The job says why.
        book = read_book(content)
        return shown_table(book, layout_of(book, options)[0], ROLE_NAMES, marked)
    return None


def _plan(job: Job, options: Options) -> dict[str, Any]:
    sessions = [
        each
        | {
            "date": date.fromisoformat(each["date"]),
            "totals": [
                (total["name"], Decimal(total["amount"]), Decimal(total.get("last", 0)))
                for total in each["totals"]
            ],
            "payments": [
                payment
                | {
                    "written": format_amount(Decimal(payment["amount"]), each["currency"]),
                    "written_added": format_amount(Decimal(payment["added"]), each["currency"]),
                }
                for payment in each.get("payments", ())
            ],
        }
        for each in job.result.get("sessions", ())
    ]
    players = job.result.get("players", ())
    doubts = [
        each | {"answered": each["name"] in options.players} for each in players if each["near"]
    ]
    asked = {each["name"] for each in doubts}
    is_stale = job.result.get("ask") == "players"
    return {
        "sessions": sessions,
        "doubts": doubts,
        "newcomers": [each["name"] for each in players if not each["near"]],
        "earlier_answers": [
            (name, pk or 0)
            for name, pk in options.players.items()
            if not (name in asked or is_stale)
        ],
        "was_not_as_seen": bool(sessions and job.arguments.get("seen")),
    }


def _differences(job: Job, options: Options) -> dict[str, Any]:
    differences = [
        each
        | {
            "lines": [line | {"side": _SIDES[line["in"]]} for line in each["lines"]],
            "payouts": [
                (p["name"], Decimal(p["club"]), Decimal(p["file"])) for p in each["payouts"]
            ],
            "choices": [
                (version, _VERSIONS[version], version == (each["version"] or each["suggested"]))
                for version in each["offered"]
            ],
        }
        for each in job.result.get("differences", ())
    ]
    shown = {str(each["game"]) for each in differences}
    earlier = [(game, said) for game, said in options.versions.items() if game not in shown]
    return {"differences": differences, "earlier_versions": earlier}
