"""Link previews, for a page's `preview` block."""

from typing import Any

from django import template
from django.templatetags.static import static

from tournaments.common.views import public_url
from tournaments.models import Season, Session, Tournament
from tournaments.sharing.previews import Preview, preview_of, preview_of_ratings, preview_of_sign_up

register = template.Library()


@register.inclusion_tag("parts/preview.html", takes_context=True)
def link_preview(
    context: template.RequestContext, subject: Session | Tournament | Season
) -> dict[str, Any]:
    return _shown(context, preview_of(subject))


@register.inclusion_tag("parts/preview.html", takes_context=True)
def sign_up_preview(
    context: template.RequestContext, tournament: Tournament, place: str = ""
) -> dict[str, Any]:
    return _shown(context, preview_of_sign_up(tournament, place))


@register.inclusion_tag("parts/preview.html", takes_context=True)
def ratings_preview(context: template.RequestContext) -> dict[str, Any]:
    return _shown(context, preview_of_ratings())


def _shown(context: template.RequestContext, preview: Preview | None) -> dict[str, Any]:
    if preview is None:
        return {}
    request = context.request
    return {
        "preview": preview,
        "club": context.get("club"),
        "address": public_url(request, request.path),
        "picture": public_url(request, static("pocket/icon-512.png")),
    }
