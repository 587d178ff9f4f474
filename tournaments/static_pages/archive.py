"""Writes the zip: `index.html`, the other pages in `pages/`, and what they use in `static/`."""

from collections.abc import Callable
from pathlib import Path
from stat import S_IFREG
from tempfile import TemporaryFile
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from django.utils import timezone
from django.utils.translation import gettext as _

from replays.formats import format_moment
from tournaments.common.files import written_whole
from tournaments.models import Season, Tournament
from tournaments.static_pages.addresses import Address
from tournaments.static_pages.assets import asset
from tournaments.static_pages.contents import guest_for
from tournaments.static_pages.crawling import crawl
from tournaments.static_pages.rewriting import INDEX, StaticPage

_CRAWLING = 0.7
"""Its part of the work."""


def write_pages(
    path: Path,
    subject: Tournament | Season,
    *,
    private_events: bool = False,
    progress: Callable[[float], None] = lambda done: None,
) -> int:
    """In the active language. Returns how many pages there are."""
    start = Address(subject.get_absolute_url())
    guest = guest_for(subject, private_events=private_events)
    note = _("A copy made on %(moment)s") % {"moment": format_moment(timezone.localtime())}
    with written_whole(path) as file, TemporaryFile(dir=path.parent) as waiting:
        # A page's links are known only once every page is, and a large cup's would fill the memory.
        sizes = {
            address: waiting.write(html.encode())
            for address, html in crawl(start, guest, lambda done: progress(_CRAWLING * done))
        }
        waiting.seek(0)
        files = {address: f"pages/{address.name}.html" for address in sizes} | {start: INDEX}
        assets: dict[str, bool] = {}
        with ZipFile(file, "w") as archive:
            for done, (address, size) in enumerate(sizes.items()):
                progress(_CRAWLING + (1 - _CRAWLING) * done / len(sizes))
                page = StaticPage(address, waiting.read(size).decode(), files, note)
                assets |= page.assets
                for name, text in {files[address]: page.html, **page.data}.items():
                    _add(archive, name, text.encode())
            for name, is_module in assets.items():
                _add(archive, f"static/{name}", asset(name, is_module=is_module))
    return len(sizes)


def _add(archive: ZipFile, name: str, content: bytes) -> None:
    entry = ZipInfo(name, timezone.localtime().timetuple()[:6])
    # By default only whoever unzips it could read it, and a web server could not.
    entry.external_attr = (S_IFREG | 0o644) << 16
    archive.writestr(entry, content, ZIP_DEFLATED)
