"""The base classes and route decorators of the API's views."""

from collections.abc import Callable, Sequence
from functools import cached_property, wraps
from typing import Any, ClassVar

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.decorators import action
from rest_framework.response import Response
from rest_framework.viewsets import GenericViewSet

from tournaments.common.api.fields import Serializer
from tournaments.models import Tournament

SerializerClass = type[serializers.BaseSerializer[Any]]


class Resource(GenericViewSet[Any]):
    """Its methods read the request, call the function that owns the write, and shape the answer."""

    lookup_value_converter = "int"
    referees_may: ClassVar[set[str]] = set()
    """Names of its methods. An organiser may call them all."""

    @property
    def author(self) -> str:
        return str(self.request.user)

    def body(self, serializer: SerializerClass, **options: Any) -> dict[str, Any]:
        return _valid(serializer(data=self.request.data, context={"view": self}, **options))

    def query(self, serializer: SerializerClass) -> dict[str, Any]:
        return _valid(serializer(data=self.request.query_params.dict()))

    def answer(self, found: object, code: int = status.HTTP_200_OK) -> Response:
        return Response(self.get_serializer(found).data, code)

    def current(self) -> Response:
        """The object at this address, read again after a change."""
        return self.answer(self.get_object())

    def page(self, rows: QuerySet[Any] | Sequence[Any]) -> list[Any]:
        return list(self.paginate_queryset(rows) or ())

    def paged(self, page: Sequence[Any], serializer: SerializerClass) -> Response:
        return self.get_paginated_response(serializer(page, many=True).data)

    def filter_queryset(self, queryset: QuerySet[Any]) -> QuerySet[Any]:
        """A list's filters say nothing of one object, or of the lists inside it."""
        return super().filter_queryset(queryset) if self.action == "list" else queryset


def get(
    answer: Any, query: SerializerClass | None = None, *, detail: bool = True
) -> Callable[..., Any]:
    """A GET named after the method."""
    return _route("get", detail, responses=answer, parameters=[query] if query else [])


def post(body: Any = None, answer: Any = None) -> Callable[..., Any]:
    """A POST named after the method. If that returns nothing, it answers with the object."""
    return _route("post", True, request=body, **({"responses": answer} if answer else {}))


def file_of(*media_types: str) -> dict[tuple[int, str], Any]:
    return {(200, media_type): OpenApiTypes.BINARY for media_type in media_types}


SPREADSHEET = file_of(
    "text/csv", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
)


class SpreadsheetQuery(Serializer):
    kind = serializers.ChoiceField(["csv", "xlsx"], default="csv")


def no_content() -> Response:
    return Response(status=status.HTTP_204_NO_CONTENT)


def _route(verb: Any, detail: bool, **schema: Any) -> Callable[..., Any]:
    def decorator(method: Callable[..., Any]) -> Any:
        @wraps(method)
        def handler(view: Resource, *args: Any, **kwargs: Any) -> Any:
            return method(view, *args, **kwargs) or view.current()

        routed = action([verb], detail, url_path=method.__name__.replace("_", "-"))(handler)
        return extend_schema(filters=False, methods=[verb.upper()], **schema)(routed)

    return decorator


def _valid(form: serializers.BaseSerializer[Any]) -> dict[str, Any]:
    form.is_valid(raise_exception=True)
    return dict(form.validated_data)


class InTournament(Resource):
    """Something at an address below a tournament's."""

    @cached_property
    def tournament(self) -> Tournament:
        return get_object_or_404(Tournament, pk=self.kwargs["tournament"])
