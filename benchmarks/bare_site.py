"""The whole site, and at /bare/ a DRF view that only inserts one row, with no token to check."""

from django.urls import path

from tienlen.asgi import application

# isort: split
from django.core.asgi import get_asgi_application
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from tienlen.urls import urlpatterns
from tournaments.models import Action

__all__ = ["application", "djangos_own"]

djangos_own = get_asgi_application()


class Bare(APIView):
    authentication_classes = permission_classes = ()

    def post(self, request: Request) -> Response:
        row = Action.objects.create(phrase=request.data["line"])
        return Response({"seq": row.pk}, 201)


urlpatterns.insert(0, path("bare/", Bare.as_view()))
