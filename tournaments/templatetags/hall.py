"""How times of day and results look on a tournament's pages."""

from datetime import datetime
from decimal import Decimal

from django import template
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from replays.summaries import Summary
from tournaments.hall.reports import Line
from tournaments.templatetags.club import amount, gain

register = template.Library()


@register.filter(expects_localtime=True)
def time_of_day(moment: datetime) -> str:
    # Django's own `T` is blank in the repeated hour of a clock change, when it is needed most.
    return f"{moment:%H:%M %Z}"


@register.filter
def payouts(game: Summary) -> SafeString:
    return format_html_join(" › ", "{}&nbsp;{}", ((r.name, gain(r.payout)) for r in game.rows))


@register.filter
def round_score(score: Decimal, sat_out: bool) -> str:
    return f"({amount(score)})" if sat_out else amount(score)


@register.filter
def named_tie_breaks(line: Line) -> SafeString:
    known = ((name, figure) for name, figure in line.tie_breaks if figure is not None)
    return format_html_join(" · ", "{}&nbsp;{}", ((name, amount(Decimal(n))) for name, n in known))
