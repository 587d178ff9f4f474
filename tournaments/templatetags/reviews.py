"""How a review's figures look on a page, and the game that the example club opens on."""

from django import template
from django.template.defaultfilters import floatformat
from django.urls import reverse

from engine.scoring.report import Json
from replays.store.roster import LogRoster
from tournaments.analysis.review_panel import review_panel
from tournaments.models import Review, counted

register = template.Library()


@register.filter
def above_par(points: float) -> str:
    sign = "+" if round(points, 2) > 0 else "−" if round(points, 2) < 0 else ""
    return sign + floatformat(abs(points), 2)


@register.inclusion_tag("tournaments/analysis/example.html")
def example_review() -> Json:
    """The costliest play of the club's first review."""
    reviews = Review.objects.filter(counted("log__session__"), log__session__shared=True)
    review = reviews.select_related("log__session").defer("result").order_by("pk").first()
    if review is None or (game := review.log.game(review.number)) is None:
        return {}
    marks = review_panel(game, LogRoster(review.log).wording)["marks"]
    return {
        "mark": max(marks, key=lambda mark: mark["loss"], default=None),
        "viewer": reverse("viewer", args=[review.log.session.pk, review.number]),
    }
