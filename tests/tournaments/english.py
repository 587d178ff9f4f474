"""Finds English in what a reader is shown. Any word that Vietnamese could not spell is suspect."""

import re
import unicodedata
from html.parser import HTMLParser

_ONSETS = "ngh|ng|nh|ch|gh|gi|kh|ph|qu|th|tr|[bcdđghklmnprstvx]|"
_OPEN = "a|ai|ao|au|ay|e|eo|i|ia|iu|o|oa|oai|oay|oe|oi|u|ua|ui|uy|uya|y"
_SYLLABLE = re.compile(rf"({_ONSETS})({_OPEN}|(a|e|i|o|u|oa|oe|uy)(ng|nh|m|n))")
"""With no accent at all. One that ends in c, ch, p or t always has one, so `it` and `top` fail."""
_HIDDEN = {"script", "style", "code", "pre", "textarea"}
"""The last three hold commands and the notation, which are the same in every language."""
_WORLD_LISTS = {"currency", "time_zone"}
_SHOWN_ATTRIBUTES = {"alt", "aria-label", "placeholder", "title", "label"}
_PREVIEWS = {"og:title", "og:description"}
_NO_WORDS = re.compile(
    r"\S*(://|@)\S*|\bform-\S*|\S*[/_=]\S*|\b[0-9A-F]{4}(-[0-9A-F]{4})+|\w*\d\w*|\.\w+\b"
)
"""Addresses, fingerprints, file names, and whatever has a digit in it."""


def foreign_words(text, *, allowed=()):
    words = re.findall(r"[^\W\d_]+", _NO_WORDS.sub(" ", unicodedata.normalize("NFC", text)))
    plain = [word.lower() for word in words if word.isascii() and len(word) > 1]
    return [word for word in plain if not (_SYLLABLE.fullmatch(word) or word in allowed)]


class Page(HTMLParser):
    """What some HTML says, where it links to, and its forms."""

    def __init__(self, html):
        super().__init__()
        self.texts, self.links, self.forms = [], [], []
        self._skipping = None
        self.feed(html)
        self.close()

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        self.texts += [value for name, value in attrs if name in _SHOWN_ATTRIBUTES and value]
        names = tag == "select" and attributes.get("name") in _WORLD_LISTS
        if names or tag in _HIDDEN or (tag != "html" and attributes.get("lang") == "en"):
            self._skipping = self._skipping or tag
        if tag == "meta" and attributes.get("property") in _PREVIEWS:
            self.texts.append(attributes["content"])
        if tag == "a" and attributes.get("href"):
            self.links.append(attributes["href"])
        elif tag == "form":
            self.forms.append({**attributes, "fields": [], "buttons": []})
        elif self.forms and attributes.get("name"):
            kind = "buttons" if tag == "button" else "fields"
            self.forms[-1][kind].append(attributes)

    def handle_endtag(self, tag):
        if tag == self._skipping:
            self._skipping = None

    def handle_data(self, data):
        if data.strip() and not self._skipping:
            self.texts.append(" ".join(data.split()))
