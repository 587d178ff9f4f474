"""The pages to print: seating, score sheets, table cards, slips and the door's poster."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from engine.rules.rule_set import Rules
from tournaments.accounts.access import Access, TournamentVisit, in_tournament
from tournaments.accounts.tournament_pages import tournament_page
from tournaments.common.views import page_of, public_url
from tournaments.models import in_name_order
from tournaments.players.adding import private_link
from tournaments.rounds.views import round_of
from tournaments.tables.board import board

_ROWS_ON_THE_CLOCK = 12
_CODES_AT_A_TIME = 120


@in_tournament(Access.WATCH)
def seating_list(request: HttpRequest, visit: TournamentVisit, number: int) -> HttpResponse:
    return tournament_page(
        request, visit, "organising/print/seating", board=board(round_of(visit, number))
    )


@in_tournament(Access.REFEREE)
def score_sheets(request: HttpRequest, visit: TournamentVisit, number: int) -> HttpResponse:
    round = round_of(visit, number)
    return tournament_page(
        request,
        visit,
        "organising/print/sheets",
        board=board(round),
        games=range(1, (round.games or _ROWS_ON_THE_CLOCK) + 1),
        by_cards_left=Rules.parse(visit.tournament.rules).ending == "first_out",
    )


@in_tournament(Access.ORGANISE)
def table_cards(request: HttpRequest, visit: TournamentVisit) -> HttpResponse:
    page = page_of(request, visit.tournament.cards.all(), _CODES_AT_A_TIME)
    cards = [(card.number, public_url(request, card.get_absolute_url())) for card in page]
    return tournament_page(request, visit, "organising/print/cards", cards=cards, page=page)


@in_tournament(Access.ORGANISE)
def player_slips(request: HttpRequest, visit: TournamentVisit) -> HttpResponse:
    entries = in_name_order(visit.tournament.entries.all())
    page = page_of(request, entries, _CODES_AT_A_TIME)
    slips = [(entry, public_url(request, private_link(entry.player))) for entry in page]
    return tournament_page(request, visit, "organising/print/slips", slips=slips, page=page)


@in_tournament(Access.ORGANISE)
def door_poster(request: HttpRequest, visit: TournamentVisit) -> HttpResponse:
    address = public_url(request, reverse("door", args=[visit.tournament.door_secret]))
    return tournament_page(request, visit, "organising/print/door", address=address)
