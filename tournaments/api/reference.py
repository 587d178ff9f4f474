"""The OpenAPI description, and the page that shows it. Neither holds anything of the club's."""

from functools import cache
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils import translation
from django.views.decorators.http import require_safe
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.generators import SchemaGenerator

from engine.scoring.report import Json

_TEXT = {"type": "string"}
_ERROR = {
    "type": "object",
    "required": ["error"],
    "properties": {
        "error": {
            "type": "object",
            "required": ["code", "message"],
            "properties": {"code": _TEXT, "message": _TEXT},
        },
        "seq": {"type": "integer", "description": "With a 409: the log's latest event."},
    },
}


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "tournaments.accounts.authentication.BearerToken"
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> Json:
        return {"type": "http", "scheme": "bearer"}


def with_errors(result: Json, **_: Any) -> Json:
    """Any call can be refused, or meet an outage."""
    result["components"]["schemas"]["Error"] = _ERROR
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
    for path in result["paths"].values():
        for operation in path.values():
            operation["responses"] |= {
                "4XX": {"description": "Refused. Nothing was changed.", "content": content},
                "503": {"description": "The disk or the database is out.", "content": content},
            }
    return result


@cache
def description() -> Json:
    with translation.override("en"):
        generator: Any = SchemaGenerator()  # type: ignore[no-untyped-call]
        return dict(generator.get_schema(public=True))


@login_not_required
@require_safe
def schema(request: HttpRequest) -> HttpResponse:
    return JsonResponse(description())


@login_not_required
@require_safe
def reference(request: HttpRequest) -> HttpResponse:
    return render(request, "tournaments/api/reference.html")
