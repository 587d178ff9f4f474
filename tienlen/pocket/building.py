"""Puts the app together.

Its two folders are named after their content. So no cache can mix two versions, and a phone does
not fetch Python again when only the app has changed.
"""

import base64
import gzip
import hashlib
import tempfile
from pathlib import Path

from tienlen.pocket import folder, pages
from tienlen.pocket.python import licences, write_python
from tournaments.models import RuleSet


def build(target: Path) -> int:
    """From the club that is open. Returns how many bytes a phone fetches, compressed."""
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        built = scratch / "built"
        app, python = built / "app", built / "python"
        app.mkdir(parents=True)
        rule_names = {rule_set.rules: rule_set.name for rule_set in RuleSet.objects.all()}
        write_python(python, app / "core.zip", scratch, rule_names)
        pages.write_pages(app)
        pages.write(app / "LICENCES.txt", licences())
        python_name = _name_after_content(python)
        app_name = _name_after_content(app, pages.index("", python_name) + pages.manifest(""))
        pages.write(built / "index.html", pages.index(app_name, python_name))
        pages.write(built / "manifest.json", pages.manifest(app_name))
        checksums = {name: _checksum(name, data) for name, data in _files(built).items()}
        pages.write(built / "service-worker.js", pages.service_worker(app_name, checksums))
        folder.publish(built, target)
        return sum(len(gzip.compress(data, 6)) for data in _files(built).values())


def _files(root: Path) -> dict[str, bytes]:
    files = (path for path in sorted(root.rglob("*")) if path.is_file())
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in files}


def _name_after_content(root: Path, also: str = "") -> str:
    digest = hashlib.sha256(also.encode())
    for name, data in _files(root).items():
        digest.update(name.encode() + hashlib.sha256(data).digest())
    return root.rename(f"{root}-{digest.hexdigest()[:12]}").name


def _checksum(name: str, data: bytes) -> str:
    """As `fetch` takes it. A page has none, since some hosts add to pages."""
    digest = base64.b64encode(hashlib.sha256(data).digest()).decode()
    return "" if name.endswith(".html") else f"sha256-{digest}"
