from django import template
from django.conf import settings

from tournaments.common.addresses import addresses

register = template.Library()


@register.simple_tag
def networks_to_choose_from() -> int | None:
    """None where the address in QR codes does not follow this computer's networks."""
    return len(addresses()) if settings.LAN_PORT and not settings.PUBLIC_URL else None
