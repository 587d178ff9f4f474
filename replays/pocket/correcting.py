"""Correct, on the phone."""

from replays.correcting import screen
from replays.correcting.corrector import Corrector
from replays.pocket.evening import AUTHOR, Evening
from replays.pocket.home import home_of, house_rules
from replays.pocket.messages import Answer, Request, as_html


def correct(request: Request, evening: Evening, number: int) -> Answer:
    corrector = Corrector(
        log=evening,
        number=number,
        author=AUTHOR,
        currency=evening.currency,
        home=home_of(request, evening),
        came_from=request.query.get("from", [""])[-1],
        recorder=f"{evening.address}record/",
        house_rules=house_rules(request),
    )
    return as_html(*screen.correct(corrector, request.posted))
