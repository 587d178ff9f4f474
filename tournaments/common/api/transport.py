"""How bodies are read, answers are rendered and lists are cut into pages."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import parsers
from rest_framework.exceptions import ParseError
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.pagination import PageNumberPagination
from rest_framework.renderers import JSONRenderer


class JSONParser(parsers.JSONParser):
    def parse(self, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().parse(*args, **kwargs)
        except RecursionError:
            raise ParseError(_("The JSON is nested too deeply.")) from None


class AlwaysJSON(DefaultContentNegotiation):
    """Whatever is accepted: a download has one form, and its errors are JSON."""

    def select_renderer(self, *args: Any, **kwargs: Any) -> tuple[JSONRenderer, str]:
        return JSONRenderer(), JSONRenderer.media_type


class Pages(PageNumberPagination):
    page_size = 100
    page_size_query_param = "page_size"
    max_page_size = 1000
