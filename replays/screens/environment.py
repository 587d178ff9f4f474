"""Jinja2, set up once. A template escapes what it is given, and a misspelt name is an error."""

from collections.abc import MutableMapping
from pathlib import Path
from typing import Any

from jinja2 import ChoiceLoader, Environment, FileSystemLoader, ModuleLoader, StrictUndefined
from markupsafe import Markup

from replays import language
from replays.formats import format_date, format_moment
from replays.screens import filters

COMPILED = Path(__file__).with_name("compiled")
"""Only the phone app has this folder, since a phone takes long to compile a template."""
_SOURCES = FileSystemLoader(Path(__file__).with_name("templates"))


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Every render copies them, which is slow from Jinja's own `ChainMap`."""
        return {**self.globals, **(d or {})}


environment = _Environment(
    loader=ChoiceLoader([ModuleLoader(COMPILED), _SOURCES]),
    autoescape=True,
    undefined=StrictUndefined,
    extensions=["jinja2.ext.i18n"],
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
environment.install_gettext_callables(  # type: ignore[attr-defined]
    language.gettext, language.ngettext, newstyle=True, pgettext=language.pgettext
)
environment.policies["ext.i18n.trimmed"] = True
environment.filters |= {
    "amount": filters.amount,
    "gain": filters.gain,
    "moment": format_moment,
    "date": format_date,
    "card_face": filters.card_face,
    "face": filters.face,
    "with_faces": filters.with_faces,
}


def render(template: str, /, **values: object) -> Markup:
    """`template` is a file of `templates/`, without its `.jinja`."""
    return Markup(environment.get_template(f"{template}.jinja").render(values))


def compile_templates(folder: Path) -> None:
    """Writes every template as a Python module, for a copy of this package to have as COMPILED."""
    environment.overlay(loader=_SOURCES).compile_templates(folder, zip=None, ignore_errors=False)
