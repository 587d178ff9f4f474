"""Creating a tournament, and its settings."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from tournaments.accounts.access import Access, TournamentVisit, in_tournament, organiser_only
from tournaments.accounts.tournament_pages import button, tournament_page
from tournaments.common.forms import errors_into
from tournaments.common.views import errors_as_messages, posted
from tournaments.entries.entering import enter_players
from tournaments.entries.list_imports import import_players
from tournaments.entries.list_views import preview_page
from tournaments.models import Job
from tournaments.organising import copying, setup
from tournaments.organising.agenda import Step, agenda
from tournaments.organising.forms import NewTournamentForm, SettingsForm, StageForms
from tournaments.organising.stages import StagePlan, set_stages
from tournaments.players.lists.preview import Preview
from tournaments.rounds.draws import request_draw


@organiser_only
def new_tournament(request: HttpRequest) -> HttpResponse:
    form, author = NewTournamentForm(posted(request)), str(request.user)
    if form.is_valid():
        data = form.cleaned_data
        options = form.options_chosen()
        with errors_into(form), transaction.atomic():
            made = setup.create_tournament(stages=form.stages(), author=author, **options)
            enter_players(tournament=made, players=data["members"], author=author)
            if data["names"]:
                preview = Preview(data["names"], {})
                if not preview.is_plain:
                    return preview_page(request, made, preview)
                import_players(rows=preview.rows, tournament=made, author=author)
            ready = agenda(made).step is Step.DRAW
            drawn = ready and request_draw(tournament=made, number=1, author=author)
            return redirect(drawn if isinstance(drawn, Job) else made)
    context = {"form": form, "last": copying.last_week()}
    return render(request, "tournaments/organising/new.html", context)


@in_tournament(Access.ORGANISE)
def settings(request: HttpRequest, visit: TournamentVisit) -> HttpResponse:
    tournament = visit.tournament
    form = SettingsForm(posted(request), tournament=tournament)
    if form.is_valid():
        with errors_into(form):
            awards = tournament.entries.order_by("pk").values_list("place", "prize")
            before = list(awards.all())
            setup.change_tournament(tournament=tournament, author=visit.author, **form.settings())
            if list(awards.all()) == before:
                messages.success(request, _("Saved."))
            else:
                messages.warning(request, _("Saved. That has changed the final places or prizes."))
            return redirect(tournament)
    return tournament_page(request, visit, "organising/settings", form=form)


@in_tournament(Access.ORGANISE)
def stages(request: HttpRequest, visit: TournamentVisit) -> HttpResponse:
    tournament = visit.tournament
    now = list(tournament.stages.values(*StagePlan._fields))
    forms = StageForms(posted(request), initial=now, form_kwargs={"empty_permitted": False})
    if forms.is_valid():
        with errors_as_messages(request):
            plans = [plan for form in forms if (plan := form.plan())]
            set_stages(tournament=tournament, stages=plans, author=visit.author)
            messages.success(request, _("Saved."))
            return redirect(tournament)
    return tournament_page(request, visit, "organising/stages", forms=forms)


@button(Access.ORGANISE)
def finish(request: HttpRequest, visit: TournamentVisit) -> None:
    setup.finish_tournament(tournament=visit.tournament, author=visit.author)


@button(Access.ORGANISE)
def reopen(request: HttpRequest, visit: TournamentVisit) -> None:
    setup.reopen_tournament(tournament=visit.tournament, author=visit.author)


@button(Access.ORGANISE)
def delete(request: HttpRequest, visit: TournamentVisit) -> str:
    setup.delete_tournament(tournament=visit.tournament, author=visit.author)
    return "home"
