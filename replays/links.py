"""An evening as a link: `https://…/#tln1-LENGTH-LETTERS`. See docs/importing.md.

It is all in the fragment, which a browser sends to no server.
"""

import base64
import re
import zlib

from replays.errors import Declined
from replays.language import gettext as _

VERSION = 1
MOST_BYTES = 1_000_000
"""Of notation. A long evening with every play has a twentieth of this."""
_LONGEST = 2 * MOST_BYTES
_HEAD = re.compile(r"(?:^|#|%23)tln([0-9]{1,4})(?:-([0-9]{1,7})-)?")
# Chat apps take a sign for emphasis, or for the link's end. So base 64's two are spelt out.
_SPELT = {"Z": "Z0", "+": "Z1", "/": "Z2"}
_SIGNS = {spelt: sign for sign, spelt in _SPELT.items()}
_BREAKS = re.compile(r"[\s>\u00ad\u200b-\u200d\u2060\ufeff]")
"""What mail and chat apps put into a long word in order to wrap or to quote it."""


def write_fragment(text: str) -> str:
    """What follows the `#` in a link to this notation."""
    if len(data := text.encode()) > MOST_BYTES:
        raise _too_large()
    packed = base64.b64encode(zlib.compress(data, 9)).decode().rstrip("=")
    letters = packed.translate(str.maketrans(_SPELT))
    return f"tln{VERSION}-{len(letters)}-{letters}"


def read_link(link: str) -> str:
    """The notation in a link, in its fragment alone, or in a message that has the link in it."""
    if len(link) > _LONGEST:
        raise _too_large()
    link = _BREAKS.sub("", link)
    if not (head := _HEAD.search(link)):
        raise Declined("not_a_link", _("That link holds no evening. Copy it from the app again."))
    if int(head[1]) > VERSION:
        message = _("That link is from a later release. Update, or ask for the evening as a file.")
        raise Declined("link_too_new", message)
    length, rest = int(head[2] or 0), link[head.end() :]
    if not head[2] or len(rest) < length:
        message = _("That link is cut short. Copy all of it, or ask for the evening as a file.")
        raise Declined("link_cut_short", message)
    try:
        return _unpacked(rest[:length]).decode()
    except (ValueError, KeyError, zlib.error):
        message = _("That link is damaged. Copy it again, or ask for the evening as a file.")
        raise Declined("link_damaged", message) from None


def _unpacked(letters: str) -> bytes:
    packed = re.sub("Z.?", lambda spelt: _SIGNS[spelt[0]], letters)
    stream = zlib.decompressobj()
    data = base64.b64decode(packed + "=" * (-len(packed) % 4), validate=True)
    if len(text := stream.decompress(data, MOST_BYTES + 1)) > MOST_BYTES:
        raise _too_large()
    # zlib has compared its checksum only once it has reached its end.
    if not stream.eof or stream.unused_data:
        raise zlib.error
    return text


def _too_large() -> Declined:
    return Declined("too_large", _("That is too much for a link. Send the evening as a file."))
