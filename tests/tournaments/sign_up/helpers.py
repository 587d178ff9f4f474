"""Short ways to sign up in a test."""

from tests.tournaments import days
from tests.tournaments.days import LAN
from tournaments.models import SignUp
from tournaments.sign_up.pages import set_page
from tournaments.sign_up.signing_up import sign_up_by_name
from tournaments.sign_up.states import standing_of


def opened(entered=0, *stages, cup=None, **settings):
    """The public page of a private tournament, in which P01, P02 and so on are entered."""
    return set_page(tournament=cup or days.new(entered, *stages), **settings, **LAN)


def signed(page, *names, **typed):
    return [sign_up_by_name(page=page, name=name, **typed) for name in names]


def states(*sign_ups):
    """A number stands for that place on the waiting list."""
    found = (standing_of(SignUp.objects.get(pk=each.pk)) for each in sign_ups)
    return [each.number if each.state == "waiting" else each.state for each in found]


def entered(page):
    entries = page.tournament.entries.exclude(status="withdrawn").order_by("pk")
    return [str(entry) for entry in entries]
