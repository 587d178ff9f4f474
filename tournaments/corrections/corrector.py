"""What a club adds to Correct: who may, its players and house rules, and a tournament's cuts."""

from collections.abc import Iterator, Sequence

from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from markupsafe import Markup

from replays.correcting.corrector import Corrector, Preview, WhoIsMeant
from replays.errors import Declined
from replays.recording.edits import Edit
from replays.recording.phone_limits import check_phone_may_open
from replays.records import StoredGame
from replays.store.chain import Sent
from tournaments.accounts.access import Visit
from tournaments.corrections.previews import cuts_moved_by
from tournaments.players.asking import AsksAboutNames
from tournaments.rulesets.catalogue import NamedRules, catalogue
from tournaments.sessions.home import home_of
from tournaments.sessions.phone_limits import phone_may_set_rules
from tournaments.sessions.recording import correct_game
from tournaments.standings.reports import MovedCut

_CSRF = Markup('<input type="hidden" name="csrfmiddlewaretoken" value="{}">')


class ClubCorrector(Corrector):
    def __init__(self, request: HttpRequest, visit: Visit, number: int) -> None:
        session, link = visit.session, visit.link
        super().__init__(
            log=session.log,
            number=number,
            author=visit.author,
            currency=session.currency,
            home=home_of(session),
            came_from=request.GET.get("from", ""),
            recorder=link.get_absolute_url() if link else reverse("recorder", args=[session.pk]),
            house_rules=_house_rules(),
            rules_page=reverse("rule-sets"),
            hidden_fields=_CSRF.format(get_token(request)),
            hide_cards=visit.hide_cards,
            may_set_rules=visit.may_referee or phone_may_set_rules(session),
        )
        self._visit, self._posted = visit, request.POST

    def check_may_open(self, game: StoredGame | None) -> None:
        if not self._visit.may_mend:
            message = _("This game cannot be corrected from here. Ask the organiser.")
            raise Declined("forbidden", message)
        if game and not self._visit.may_referee:
            check_phone_may_open(game)

    def names_meant(self, typed: Sequence[str]) -> list[str]:
        visit = self._visit
        form = AsksAboutNames(self._posted, at=visit.session, by_official=visit.may_referee)
        meant = form.names_meant(typed)
        if form.is_asking:
            asking = render_to_string("tournaments/players/did_you_mean.html", {"form": form})
            raise WhoIsMeant(Markup(asking))
        return meant

    def preview(self, edit: Edit) -> Preview:
        games = super().preview(edit).games
        cuts = cuts_moved_by(session=self._visit.session, number=self.number, edit=edit)
        return Preview(games, list(map(_in_words, cuts)))

    def save(self, edit: Edit, reason: str, sent: Sent) -> None:
        correct_game(
            session=self._visit.session,
            number=self.number,
            edit=edit,
            author=self.author,
            reason=reason,
            sent=sent,
        )


def _house_rules() -> Iterator[NamedRules]:
    yield from catalogue().values()


def _in_words(cut: MovedCut) -> str:
    return _(
        "On these figures the cut for round %(number)s would have let %(left_out)s through in place"
        " of %(let_in)s. The cut will stand as it was made."
    ) % {
        "number": cut.round.number,
        "left_out": ", ".join(map(str, cut.left_out)),
        "let_in": ", ".join(map(str, cut.let_in)),
    }
