"""What the site tells the screens that it shares with the phone app."""

from django.utils import timezone

from replays.screens.home import Home
from tournaments.common.authors import author_name
from tournaments.models import Session
from tournaments.rulesets.catalogue import name_of


def home_of(session: Session) -> Home:
    return Home(session.get_absolute_url(), str(session), name_of, author_name, timezone.localtime)
