"""The link with which members start their own tables."""

from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.common.api.base import Resource, no_content
from tournaments.common.api.fields import Link, Serializer
from tournaments.common.views import public_url
from tournaments.models import StartLink
from tournaments.sessions import start_links


class StartLinkOptions(Serializer):
    suggests_names = serializers.BooleanField(
        required=False, help_text="Its form lists the club's players."
    )


class StartLinkSerializer(Link, StartLinkOptions):
    pass


class Revocation(Serializer):
    stop_tables = serializers.BooleanField(
        default=False, help_text="Also revokes the links of the open tables that it started."
    )


class StartLinks(Resource):
    """Whoever opens it can start a table and record there, with no account."""

    serializer_class = StartLinkSerializer

    def retrieve(self, request: Request) -> Response:
        if (link := start_links.live_start_link()) is None:
            raise Http404
        return self._shown(link)

    @extend_schema(request=StartLinkOptions, responses={200: StartLinkSerializer})
    def create(self, request: Request) -> Response:
        """It is made if there is none."""
        options = self.body(StartLinkOptions)
        return self._shown(start_links.open_start_link(author=self.author, **options))

    @extend_schema(parameters=[Revocation], responses={204: None})
    def destroy(self, request: Request) -> Response:
        """It starts no more tables."""
        start_links.revoke_start_link(author=self.author, **self.query(Revocation))
        return no_content()

    def _shown(self, link: StartLink) -> Response:
        url = public_url(self.request, link.get_absolute_url())
        return self.answer({"url": url, "suggests_names": link.suggests_names})
