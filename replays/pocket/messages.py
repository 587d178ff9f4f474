"""A request as the app's web worker hands it over, and the answer that it gets."""

import json
from collections.abc import Mapping
from datetime import datetime
from typing import Any, NamedTuple
from urllib.parse import parse_qs

from engine.scoring.report import Json
from replays.errors import Declined


class Request(NamedTuple):
    method: str
    path: str
    query: dict[str, list[str]]
    posted: dict[str, list[str]]
    now: datetime
    sent: Json
    """All that was handed over, such as `text` or `cards`."""
    rule_names: Mapping[str, str]
    """What the club calls its house rules, by their text."""

    @classmethod
    def of(cls, sent: Json, rule_names: Mapping[str, str]) -> "Request":
        path, _mark, query = sent["path"].partition("?")
        fields = (parse_qs(text, keep_blank_values=True) for text in (query, sent.get("body")))
        asked, posted = fields
        now = datetime.fromisoformat(sent["now"])
        return cls(
            sent.get("method", "GET"), path.lstrip("/"), asked, posted, now, sent, rule_names
        )


class Answer(NamedTuple):
    status: int
    type: str = "text"
    body: str = ""
    location: str | None = None


def last_values(fields: Mapping[str, list[str]]) -> dict[str, str]:
    return {name: values[-1] for name, values in fields.items()}


def as_json(content: Any, status: int = 200) -> Answer:
    return Answer(status, "json", json.dumps(content))


def as_html(html: str, status: int = 200) -> Answer:
    return Answer(status, "html", html)


def redirect(address: str) -> Answer:
    return Answer(302, location=address)


def refusal(declined: Declined, status: int = 422) -> Answer:
    return as_json({"error": {"code": declined.code, "message": declined.message}}, status)


NOT_FOUND = Answer(404)
