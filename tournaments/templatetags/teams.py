"""Whether a tournament's pages have a tab for teams."""

from django import template

from tournaments.teams.scores import has_teams

register = template.Library()
register.filter(has_teams)
