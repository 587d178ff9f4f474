"""Schemathesis against the OpenAPI description, on a club that has something at every address."""

import os
import re

import pytest
import schemathesis
from django.core.handlers.wsgi import WSGIHandler
from django.core.management import call_command
from django.core.signals import request_finished, request_started
from django.db import close_old_connections
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from tests.tournaments.world import rolled_back, routes
from tests.tournaments.year import add_a_year, reviewed_night
from tournaments.models import Season, Tournament
from tournaments.players.adding import player_called

EXAMPLES = int(os.environ.get("SCHEMATHESIS_EXAMPLES", "4"))
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
UNCOMPRESSED = {"Accept-Encoding": "identity"}
PARTS = ("sessions", "tournaments", "the rest")


@pytest.fixture
def _one_connection():
    """As Django's own test client does, so that the test's transaction outlives a request."""
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


def test_the_description_is_valid_and_made_without_a_warning(tmp_path):
    call_command("spectacular", validate=True, fail_on_warn=True, file=tmp_path / "openapi.yaml")
    assert "/api/v1/sessions/{id}/events/" in (tmp_path / "openapi.yaml").read_text("utf-8")


@pytest.mark.usefixtures("_one_connection")
@pytest.mark.parametrize("part", PARTS)
@pytest.mark.slow
def test_no_call_ends_in_a_server_error_or_breaks_the_schema(world, part):
    schema = described()
    real = {
        "/" + re.sub(r"<\w+:(\w+)>", r"{\1}", pattern).replace("{pk}", "{id}"): world.arguments(
            pattern
        )
        for _name, pattern, _view in routes()
    }
    bearer = {"Authorization": f"Bearer {world.tokens['organiser']}"}
    unread = set()
    for found in schema.get_all_operations():
        operation = found.ok()
        first_word = operation.path.split("/")[3]
        if part == (first_word if first_word in PARTS else PARTS[-1]):
            statuses = explore(operation, real[operation.path], bearer)
            if operation.method == "get" and 200 not in statuses:
                unread.add(operation.path.split("/")[-2])
    # The world has no draft, and "" is not a set of rules.
    assert unread <= {"flaws", "sheet"}


@pytest.mark.usefixtures("_one_connection")
@pytest.mark.slow
def test_reviews_brackets_and_waiting_lists_are_given_as_described(world, monkeypatch):
    night = reviewed_night(monkeypatch)
    add_a_year(world)
    schema, bearer = described(), {"Authorization": f"Bearer {world.tokens['organiser']}"}

    def read(path, **gaps):
        case = schema[f"/api/v1/{path}"]["GET"].Case(path_parameters=gaps)
        return case.call_and_validate(headers=bearer | UNCOMPRESSED, checks=CHECKS).json()

    assert read("sessions/{session}/games/{number}/review/", session=night.pk, number=1)["marks"]
    assert read("sessions/{id}/reviews/", id=night.pk)["players"]
    assert read("players/{id}/reviews/", id=player_called("An").pk)["split"]
    for cup in Tournament.objects.all():
        for part in ("", "standings/", "teams/", "share/", "agenda/"):
            read(f"tournaments/{{id}}/{part}", id=cup.pk)
        for part in ("entries/", "rounds/", "sign-up-page/", "sign-ups/"):
            read(f"tournaments/{{tournament}}/{part}", tournament=cup.pk)
        for part in ("", "flaws/"):
            read(
                f"tournaments/{{tournament}}/rounds/{{number}}/{part}", tournament=cup.pk, number=1
            )
    for season in Season.objects.all():
        for part in ("events/", "standings/", "share/"):
            assert "error" not in read(f"seasons/{{id}}/{part}", id=season.pk)


def described():
    return schemathesis.openapi.from_wsgi("/api/v1/openapi.json", WSGIHandler())


def explore(operation, arguments, bearer):
    statuses = set()
    valid, invalid = (operation.as_strategy(mode) for mode in GenerationMode)

    @settings(
        max_examples=EXAMPLES,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(valid | invalid, st.integers(0, 4))
    def call(case, luck):
        # An id made up at random would seldom get past a 404.
        if luck < 4:
            gaps = re.findall(r"\{(\w+)\}", operation.path)
            case.path_parameters = {gap: arguments["pk" if gap == "id" else gap] for gap in gaps}
        case.headers = dict(UNCOMPRESSED)
        with rolled_back():
            statuses.add(case.call_and_validate(headers=bearer, checks=CHECKS).status_code)

    call()
    return statuses
