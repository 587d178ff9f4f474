"""Creating a tournament, and its settings."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from tournaments.access import Access, HallVisit, in_hall, organiser_only
from tournaments.forms.base import errors_into
from tournaments.forms.hall.setup import NewTournamentForm, SettingsForm, StageForms
from tournaments.hall import organising
from tournaments.hall.agenda import Step, agenda
from tournaments.hall.draws import request_draw
from tournaments.hall.entries import enter_players
from tournaments.hall.stages import StagePlan, set_stages
from tournaments.models import Job
from tournaments.roster.importing import players_named
from tournaments.views.base import errors_as_messages, posted
from tournaments.views.hall.base import button, hall_page


@organiser_only
def new_tournament(request: HttpRequest) -> HttpResponse:
    form, author = NewTournamentForm(posted(request)), str(request.user)
    if form.is_valid():
        data = form.cleaned_data
        options = form.options_chosen()
        with errors_into(form), transaction.atomic():
            made = organising.create_tournament(stages=form.stages(), author=author, **options)
            players = players_named(data["names"], author=author)
            enter_players(tournament=made, players=players, author=author)
            ready = agenda(made).step is Step.DRAW
            drawn = ready and request_draw(tournament=made, number=1, author=author)
            return redirect(drawn if isinstance(drawn, Job) else made)
    return render(request, "tournaments/hall/new.html", {"form": form})


@in_hall(Access.ORGANISE)
def settings(request: HttpRequest, visit: HallVisit) -> HttpResponse:
    tournament = visit.tournament
    form = SettingsForm(posted(request), tournament=tournament)
    if form.is_valid():
        with errors_into(form):
            organising.change_tournament(
                tournament=tournament, author=visit.author, **form.settings()
            )
            messages.success(request, _("Saved."))
            return redirect(tournament)
    return hall_page(request, visit, "settings", form=form)


@in_hall(Access.ORGANISE)
def stages(request: HttpRequest, visit: HallVisit) -> HttpResponse:
    tournament = visit.tournament
    now = list(tournament.stages.values(*StagePlan._fields))
    forms = StageForms(posted(request), initial=now, form_kwargs={"empty_permitted": False})
    if forms.is_valid():
        with errors_as_messages(request):
            plans = [plan for form in forms if (plan := form.plan())]
            set_stages(tournament=tournament, stages=plans, author=visit.author)
            messages.success(request, _("Saved."))
            return redirect(tournament)
    return hall_page(request, visit, "stages", forms=forms)


@button(Access.ORGANISE)
def finish(request: HttpRequest, visit: HallVisit) -> None:
    organising.finish_tournament(tournament=visit.tournament, author=visit.author)


@button(Access.ORGANISE)
def reopen(request: HttpRequest, visit: HallVisit) -> None:
    organising.reopen_tournament(tournament=visit.tournament, author=visit.author)


@button(Access.ORGANISE)
def delete(request: HttpRequest, visit: HallVisit) -> str:
    organising.delete_tournament(tournament=visit.tournament, author=visit.author)
    return "home"
