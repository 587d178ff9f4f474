"""The app's pages. Each is a Django template, rendered once for each language."""

import json
import re
import shutil
from pathlib import Path
from typing import Any

from django.conf import settings
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _

from engine.cards import DECK
from tournaments.accounts.club import the_club
from tournaments.common.joining import joined
from tournaments.sessions.forms import SessionForm

PAGES = (
    *("home", "start", "evening", "share", "end", "delete", "rename", "problem"),
    *("recorder", "viewer", "correct", "audit", "settle", "table"),
)
_STATIC = Path(__file__).parents[1] / "static"
_RECORDER = "recorder/main.js"
"""The app opens on it, so its many modules are joined."""
_FELT = "#17503d"
_REFERENCE = re.compile(r"""(?:\bfrom |\bimport |\bURL\(|\burl\()["']?([\w./-]+\.(?:js|svg|css))""")


def write_pages(folder: Path) -> None:
    """And the scripts, styles and pictures that they use, in `static`."""
    used = {"pocket/icon-512.png"} | _named_in(_index("", ""))
    for code, _name in settings.LANGUAGES:
        (folder / code).mkdir(parents=True)
        with translation.override(code):
            for page in PAGES:
                html = render_to_string(f"pocket/{page}.html", _context(code))
                used |= _named_in(html)
                write(folder / code / f"{page}.html", _moved(html, "../static/"))
    for name in with_their_imports(used - {_RECORDER}):
        (folder / "static" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(_STATIC / name, folder / "static" / name)
    write(folder / "static" / _RECORDER, joined(_STATIC / _RECORDER))


def index(app: str, python: str) -> str:
    """`app` and `python` are the two folders beside it."""
    return _moved(_index(app, python), f"{app}/static/")


def manifest(app: str) -> str:
    icons = [
        {"src": f"{app}/static/pocket/icon-{n}.png", "sizes": f"{n}x{n}", "purpose": purpose}
        for n in (192, 512)
        for purpose in ("any", "maskable")
    ]
    fields = {
        "name": str(the_club()),
        "short_name": "Tiến Lên",
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "theme_color": _FELT,
        "background_color": _FELT,
        "icons": [icon | {"type": "image/png"} for icon in icons],
    }
    return json.dumps(fields, ensure_ascii=False, indent=2)


def service_worker(version: str, checksums: dict[str, str]) -> str:
    context = {"version": version, "files": json.dumps(checksums)}
    return render_to_string("pocket/service-worker.js", context)


def with_their_imports(names: set[str]) -> set[str]:
    """These static files, and every one that they need in turn."""
    found, waiting = set(), list(names)
    while waiting:
        if (name := waiting.pop()) not in found:
            found.add(name)
            file = _STATIC / name
            text = file.read_text("utf-8") if file.suffix in (".js", ".css") else ""
            needed = ((file.parent / path).resolve() for path in _REFERENCE.findall(text))
            waiting += [path.relative_to(_STATIC.resolve()).as_posix() for path in needed]
    return found


def write(file: Path, text: str) -> None:
    file.write_bytes(text.encode())


def _index(app: str, python: str) -> str:
    code = settings.LANGUAGE_CODE
    with translation.override(code):
        return render_to_string(
            "pocket/index.html", _context(code) | {"app": app, "python": python}
        )


def _context(language: str) -> dict[str, Any]:
    form = SessionForm()
    if not the_club().name:
        form.fields["name"].initial = _("Card night")
    return {
        "club": the_club(),
        "languages": settings.LANGUAGES,
        "LANGUAGE_CODE": language,
        "policy": "; ".join(settings.CONTENT_SECURITY_POLICY),
        "deck": DECK,
        "form": form,
        "names": (),
        "options": [option.name for option in form.options()],
        "app_modules": _modules("pocket/app.js"),
    }


def _modules(script: str) -> list[str]:
    """Named in the page, they are all fetched at once."""
    return sorted(name for name in with_their_imports({script}) if "worker" not in name)


def _named_in(html: str) -> set[str]:
    return set(re.findall(rf'"{re.escape(str(settings.STATIC_URL))}([^"]+)"', html))


def _moved(html: str, static: str) -> str:
    return html.replace(f'"{settings.STATIC_URL}', f'"{static}')
