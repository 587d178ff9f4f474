"""The Vietnamese catalogues: `python -m tests.catalogue` brings their .po and .mo files up to date.

It uses Babel, so that nobody needs gettext's programs.
"""

import io
import re
from pathlib import Path

from babel.messages import Catalog, mofile, pofile
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from django.utils.translation.template import templatize

ROOT = Path(__file__).parents[1]
FOLDER = ROOT / "tienlen" / "locale" / "vi" / "LC_MESSAGES"
DOMAINS = {"django": (".py", ".html", ".jinja"), "djangojs": (".js",)}
"""The scripts have a catalogue of their own, because the whole of it is sent to the browser."""
_FOLDERS = ("engine", "replays", "tournaments", "tienlen", "templates")
_KEYWORDS = DEFAULT_KEYWORDS | {
    "gettext_lazy": None,
    "gettext_noop": None,
    "ngettext_lazy": (1, 2),
    "pgettext_lazy": ((1, "c"), 2),
}
_READERS = {".js": "javascript", ".jinja": "jinja2.ext:babel_extract"}
_OPTIONS = {
    "parse_template_string": True,
    "trimmed": "true",
    "newstyle_gettext": "true",
    "silent": "false",
}


def marked(domain):
    """Every phrase that is marked for translation, with its context, in the order of the source."""
    phrases = {}
    for path in sorted(path for folder in _FOLDERS for path in (ROOT / folder).rglob("*.*")):
        if path.suffix in DOMAINS[domain]:
            language = _READERS.get(path.suffix, "python")
            code = io.BytesIO(_as_code(path).encode())
            for _line, phrase, _comments, context in extract(
                language, code, _KEYWORDS, (), _OPTIONS
            ):
                phrases[phrase, context] = None
    return list(phrases)


def _as_code(path):
    text = path.read_text("utf-8")
    if path.suffix != ".html":
        return text
    # What Django makes of a template is indented at random, which only xgettext forgives.
    return re.sub(r"(?m)^\s+", "", templatize(text))


def read(domain):
    with (FOLDER / f"{domain}.po").open("rb") as file:
        return pofile.read_po(file, locale="vi")


def compiled(catalogue):
    file = io.BytesIO()
    mofile.write_mo(file, catalogue)
    return file.getvalue()


def update(domain):
    old = read(domain)
    new = Catalog(locale="vi", header_comment=old.header_comment, fuzzy=False)
    new.mime_headers = old.mime_headers
    for phrase, context in marked(domain):
        known = old.get(phrase, context)
        new.add(phrase, known.string if known else None, context=context).flags.clear()
    with (FOLDER / f"{domain}.po").open("wb") as file:
        pofile.write_po(file, new, width=100)
    (FOLDER / f"{domain}.mo").write_bytes(compiled(read(domain)))
    return [message for message in new if not all(as_tuple(message.string))]


def as_tuple(text):
    return tuple(text) if isinstance(text, tuple | list) else (text,)


if __name__ == "__main__":
    for domain in DOMAINS:
        path = FOLDER.relative_to(ROOT) / f"{domain}.po"
        print(f"Phrases still to translate in {path}: {len(update(domain))}")
