"""Scripts, styles and pictures, in a form that a page opened from the disk may use."""

import re
from base64 import b64encode
from pathlib import Path

from django.contrib.staticfiles import finders

from tournaments.common.joining import joined

_DRAWING = re.compile(r"url\(([\w./-]+\.svg)\)")


def asset(name: str, *, is_module: bool) -> bytes:
    file = _file(name)
    if is_module:
        script = joined(file, instead={_file("home.js"): _file("static-pages/home.js")})
        # The braces keep its names from those of the page's other scripts.
        return f'"use strict";\n{{\n{script}}}\n'.encode()
    if file.suffix == ".css":
        # A browser takes no mask from the disk, and suits and icons are masks.
        style = _DRAWING.sub(lambda url: _inline(file.parent / url[1]), file.read_text("utf-8"))
        return style.encode()
    return file.read_bytes()


def _file(name: str) -> Path:
    return Path(str(finders.find(name))).resolve()


def _inline(drawing: Path) -> str:
    return f"url(data:image/svg+xml;base64,{b64encode(drawing.read_bytes()).decode()})"
