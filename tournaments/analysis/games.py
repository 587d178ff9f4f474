"""A stored game, as the review and the fair-play report read it."""

from hashlib import sha256
from itertools import accumulate, count
from typing import NamedTuple

from django.utils.translation import gettext as _

from engine.cards import UNSEEN
from engine.events import Event, Play, PlayedAfter
from engine.play.setup import Setup
from replays.errors import Declined
from replays.models import Game
from replays.reading.steps import shown
from replays.store.sheets import portable_lines, read_stored, stored_lines
from replays.store.snapshots import load_carry, load_outcome
from tournaments.models import Review


class Place(NamedTuple):
    line: int
    """In today's export."""
    step: int
    event: Event | None


def check_reviewable(game: Game) -> None:
    """All advice passes through here, which is what keeps it from a game in play."""
    if not game.over:
        raise Declined("not_over", _("A game can be reviewed once it is over."))
    if game.void:
        raise Declined("void", _("A void game is not reviewed."))
    if not any(isinstance(line.event, Play) for line in stored_lines(game.text)):
        raise Declined("no_plays", _("No plays were recorded, so there is nothing to review."))
    if all(UNSEEN in hand for hand in load_outcome(game.outcome).hands.values()):
        raise Declined(
            "hands_unknown",
            _(
                "No player’s hand is known, so the game cannot be reviewed. Record the deal, or"
                " every play and the cards left. Ranks alone are enough."
            ),
        )


def record_of(game: Game) -> tuple[Setup, list[tuple[int, Event | None]]]:
    """Its events are numbered as `places_of` takes them."""
    events = [line.event for line in portable_lines(game)]
    numbers = accumulate((not isinstance(event, PlayedAfter) for event in events), initial=0)
    return load_outcome(game.outcome).setup, list(zip(numbers, events, strict=False))


def places_of(game: Game) -> list[Place]:
    """A stored number counts only the game's own lines, which no other game's correction moves."""
    lines = stored_lines(game.text)
    steps = accumulate(shown(line) is not None for line in lines)
    places = map(Place, count(game.first_line), steps, (line.event for line in lines))
    return [place for place in places if not isinstance(place.event, PlayedAfter)]


def digest_of(game: Game) -> str:
    """Covers the rules and seats too, since an earlier game may be where they were set."""
    setup = load_carry(game.start).setup
    own = (
        row for row in game.text.split("\n") if not isinstance(read_stored(row).event, PlayedAfter)
    )
    return sha256("\n".join([str(setup.rules), *setup.seats, *own]).encode()).hexdigest()


def review_of(game: Game) -> Review:
    return as_it_stands(Review.objects.filter(log=game.log_id, number=game.number).first(), game)


def as_it_stands(review: Review | None, game: Game) -> Review:
    """Without whatever was found before the game changed. It is an empty one if there is none."""
    review = review or Review(log_id=game.log_id, number=game.number)
    if review.digest and review.digest != digest_of(game):
        review.digest, review.result = "", None
    return review


def is_whole(review: Review) -> bool:
    """Earlier releases reviewed only the ending."""
    return "players" in (review.result or ())
