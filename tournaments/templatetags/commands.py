"""Commands that a page tells somebody to type."""

from django import template
from django.conf import settings

from tournaments.common.command_line import command

register = template.Library()
register.simple_tag(command)


@register.simple_tag
def club_command(*words: str) -> str:
    """With this club's data folder, which only an organiser should be shown."""
    return command(*words, "--data", settings.DATA_DIR)
