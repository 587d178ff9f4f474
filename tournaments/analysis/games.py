"""A stored game, as the review and the fair-play report read it."""

from hashlib import sha256
from itertools import accumulate
from typing import NamedTuple

from django.utils.translation import gettext as _

from engine.endgame.positions import Hindsight
from engine.events import Event, PlayedAfter
from replays.errors import Declined
from replays.models import Game
from replays.reading.steps import step_of
from replays.store.sheets import portable_lines, read_stored, stored_lines
from replays.store.snapshots import load_carry, load_outcome
from tournaments.models import Review


class Place(NamedTuple):
    line: int
    """In today's export."""
    step: int
    event: Event | None


def hindsight_of(game: Game) -> Hindsight:
    """Its lines are numbered as `located` takes them."""
    if not game.over:
        raise Declined("not_over", _("The ending can be reviewed once the game is over."))
    if game.void:
        raise Declined("void", _("A void game has no ending to review."))
    events = [line.event for line in portable_lines(game)]
    numbers = accumulate((not isinstance(event, PlayedAfter) for event in events), initial=0)
    hindsight = Hindsight(load_outcome(game.outcome).setup, zip(numbers, events, strict=False))
    if not hindsight.game.plays:
        raise Declined("no_plays", _("No plays were recorded, so there is no ending to review."))
    if not hindsight.hands_known and hindsight.game.half_seen:
        raise Declined(
            "hands_unknown",
            _(
                "Some plays lack their suits or were not seen, so the ending cannot be reviewed."
                " They can be completed under Correct."
            ),
        )
    if not hindsight.hands_known:
        raise Declined(
            "hands_unknown",
            _(
                "Not all the hands are known, so the ending cannot be reviewed. Record the deal,"
                " or every play and the cards left."
            ),
        )
    return hindsight


def located(game: Game, number: int) -> Place:
    """A stored number counts only the game's own lines, which no other game's correction moves."""
    lines = stored_lines(game.text)
    index = [n for n, line in enumerate(lines) if not isinstance(line.event, PlayedAfter)][number]
    line = game.first_line + index
    return Place(line, step_of(line, lines, game.first_line), lines[index].event)


def digest_of(game: Game) -> str:
    """Covers the rules and seats too, since an earlier game may be where they were set."""
    setup = load_carry(game.start).setup
    own = (
        row for row in game.text.split("\n") if not isinstance(read_stored(row).event, PlayedAfter)
    )
    return sha256("\n".join([str(setup.rules), *setup.seats, *own]).encode()).hexdigest()


def review_of(game: Game) -> Review | None:
    """Only a review of the game as it now stands."""
    reviews = Review.objects.select_related("job").filter(log=game.log_id, number=game.number)
    return reviews.filter(digest=digest_of(game)).first()
