"""The one call of the phone app's web worker: `Pocket.handle`, from JSON to JSON.

A request has `method`, `path`, a form's `body`, `language` and `now`, the phone's own time.

    sessions/ID/…   As on the site, and listed in `routes`. It also has the `revision` of the stored
                    evening. Status 428 asks for it again with that evening's `text`.
    sessions/new/   Starts an evening.
    open/           A `link`, a file's `text`, or its bytes as `data` in base 64. The evening is
                    read-only, unless the body has `keep`.
    …/kept-as/      Below a read-only evening: the `id` that it has, or would have, when kept.
    …/copy/         Below a kept evening: how a `link` or `data` of the same evening stands to it.
                    A newer one is taken in if the body has `take`.
    evenings/       The list, made from the `cards` that it is given.
    names/          Whom the `typed` names mean, among the players on the `cards`.
    renaming/       The evenings, of those on the `cards`, in which a name is to change.

An answer has `status`, `type`, `body`, `location` and `save`. Nothing is stored here. If there is a
`save`, the app stores it before it shows the answer, provided that what it has of `id` is still at
revision `base`: `parts` replace the stored ones from index `from` on, and together are the
evening's text. `card`, if there is one, is kept beside it.
"""

import base64
import hashlib
import json
import re
import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from cachetools import LRUCache

from engine.messages.refusals import Fault, Refusal
from engine.scoring.report import Json
from replays import language
from replays.errors import Declined, in_words
from replays.links import read_link
from replays.pocket import routes
from replays.pocket.cards import card_of, overview
from replays.pocket.catalogue import catalogues
from replays.pocket.evening import Evening
from replays.pocket.messages import NOT_FOUND, Answer, Request, as_json, refusal
from replays.pocket.opening import open_evening
from replays.pocket.players import match_names, plan_renaming
from replays.pocket.recording import results_version
from replays.pocket.saving import exported, parts
from replays.pocket.starting import IDENTITY, start_evening
from replays.pocket.updating import Standing, compare, updated
from replays.store.phone_files import check_whole

NEEDS_TEXT = Answer(428)
_OF_AN_EVENING = re.compile(r"sessions/([^/]+)/(.*)")
_MOST_HELD = 4
_MOST_MB = 2
"""Some 2,000 games with every play. A phone would take minutes over much more."""


@dataclass
class _Held:
    evening: Evening
    revision: str | None = None
    """Of the stored copy that it is equal to."""
    in_parts: bool = False
    """Whether that copy has the parts that `saving` makes, so that some can stay."""
    card_version: object = None


class Pocket:
    def __init__(self, locale_dir: str | Path, rule_names: Mapping[str, str] | None = None) -> None:
        self._catalogues = catalogues(Path(locale_dir))
        self._rule_names = dict(rule_names or {})
        self._held: LRUCache[str, _Held] = LRUCache(_MOST_HELD)

    def handle(self, request: str) -> str:
        """From JSON to JSON."""
        sent = json.loads(request)
        before = language.use(self._catalogues.get(sent.get("language"), self._catalogues["en"]))
        try:
            answer, save = self._answer(Request.of(sent, self._rule_names))
        except Declined as declined:
            answer, save = refusal(declined), None
        finally:
            language.use(before)
        return json.dumps(answer._asdict() | {"save": save})

    def _answer(self, request: Request) -> tuple[Answer, Json | None]:
        match request.method, request.path:
            case "POST", "sessions/new/":
                return self._keep(start_evening(request), 201)
            case "POST", "open/":
                return self._open(request)
            case "POST", "evenings/":
                return as_json(overview(request.sent["cards"])), None
            case "POST", "names/":
                return match_names(request), None
            case "POST", "renaming/":
                return plan_renaming(request), None
        if not (found := _OF_AN_EVENING.fullmatch(request.path)):
            return NOT_FOUND, None
        if not (held := self._find(found[1], request)):
            return NEEDS_TEXT, None
        evening = held.evening
        evening.clock, seq, marks = request.now, evening.seq, evening.marks
        match request.method, found[2]:
            case "GET", "kept-as/":
                return as_json({"id": _key_of(evening)}), None
            case "POST", "copy/" if not evening.read_only:
                return _take_copy(held, request)
        names = evening.names[:]
        with evening.lock():
            answer = routes.answer(request, evening, found[2])
            if evening.names[: len(names)] != names:
                return answer, _save(held, 1)
            if (evening.seq, evening.marks) == (seq, marks):
                return answer, None
            changed = [event.game for event in evening.events[seq:]]
            return answer, _save(held, min([*changed, len(evening.games) + 1]))

    def _find(self, key: str, request: Request) -> _Held | None:
        revision = request.sent.get("revision")
        if (text := request.sent.get("text")) is not None:
            self._held.pop(key, None)
            evening, is_whole = open_evening(text, request.now)
            evening.key, evening.read_only = key, revision is None
            self._held[key] = _Held(evening, revision, is_whole)
        held = self._held.get(key)
        return held if held and held.revision == revision else None

    def _open(self, request: Request) -> tuple[Answer, Json | None]:
        evening = _opened(request)
        if "keep" in request.posted:
            return self._keep(evening, 200)
        evening.read_only, evening.key = True, f"shared-{_digest(exported(evening))}"
        self._held[evening.key] = _Held(evening)
        return as_json(_about(evening)), None

    def _keep(self, evening: Evening, status: int) -> tuple[Answer, Json]:
        evening.key = _key_of(evening)
        self._held[evening.key] = held = _Held(evening)
        return as_json(_about(evening), status), _save(held, 1)


def _opened(request: Request) -> Evening:
    sent = request.sent
    if "link" in sent:
        source: str | bytes = read_link(sent["link"])
    else:
        source = base64.b64decode(sent["data"]) if "data" in sent else sent["text"]
    if len(source) > _MOST_MB * 2**20:
        with in_words():
            raise Refusal(Fault.FILE_TOO_LARGE, limit=_MOST_MB)
    check_whole(source)
    return open_evening(source, request.now)[0]


def _key_of(evening: Evening) -> str:
    fits_an_address = IDENTITY.fullmatch(evening.id) and evening.id != "new"
    return evening.id if fits_an_address else _digest(evening.id)


def _take_copy(held: _Held, request: Request) -> tuple[Answer, Json | None]:
    kept, copy = held.evening, _opened(request)
    if copy.id != kept.id:
        return NOT_FOUND, None
    comparison = compare(kept, copy)
    answer = as_json(comparison._asdict())
    if not ("take" in request.posted and comparison.standing is Standing.NEWER):
        return answer, None
    held.evening, held.card_version = updated(kept, copy), None
    held.evening.key = kept.key
    return answer, _save(held, 1)


def _save(held: _Held, first_game: int) -> Json:
    """What to store, now that the games from `first_game` on may have changed."""
    evening, first = held.evening, first_game if held.in_parts else 1
    save: Json = {
        "id": evening.key,
        "base": held.revision,
        "revision": secrets.token_hex(8),
        "from": first - 1,
        "parts": parts(evening, first),
    }
    if (version := (results_version(evening), evening.payments)) != held.card_version:
        save["card"] = card_of(evening)
    held.revision, held.in_parts, held.card_version = save["revision"], True, version
    return save


def _about(evening: Evening) -> Json:
    return {"id": evening.key, "title": evening.title, "date": evening.date.isoformat()}


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]
