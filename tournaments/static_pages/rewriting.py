"""Takes from a page whatever needs the server, and points the rest at files."""

import json
import posixpath
from collections.abc import Mapping

from django.conf import settings

from tournaments.static_pages.addresses import Address, link_to
from tournaments.static_pages.markup import Element, parse

INDEX = "index.html"
_CONTROLS = {"input", "select", "textarea", "button", "label"}
_FOR_POLLING = ("django_htmx/", "live.js")


class StaticPage:
    def __init__(
        self, address: Address, html: str, files: Mapping[Address, str], note: str
    ) -> None:
        """`files` has every page of the export, and `note` goes at the foot of this one."""
        self._address, self._files = address, files
        self.assets: dict[str, bool] = {}
        """The static files that it uses, and whether each is a module."""
        self.data: dict[str, str] = {}
        """Scripts that stand for what the server would answer, by their file's name."""
        root = parse(html)
        for footer in root.find("footer"):
            footer.children.append(Element("p", {"class": "quiet"}, [note]))
        self._clean(root, in_form=False)
        self.html = f"<!DOCTYPE html>\n{root}\n"

    def _clean(self, parent: Element, *, in_form: bool) -> None:
        parent.children = [
            child
            for child in parent.children
            if isinstance(child, str) or self._keeps(child, parent, in_form=in_form)
        ]

    def _keeps(self, element: Element, parent: Element, *, in_form: bool) -> bool:
        """Also changes what it keeps."""
        if element.needs_server or (in_form and element.tag in _CONTROLS):
            return False
        element.attributes = {
            k: v for k, v in element.attributes.items() if not k.startswith("hx-")
        }
        if element.tag == "a" and not self._relink(element) and _is_only_a_link(element, parent):
            return False
        if element.tag in ("script", "link", "img") and not self._take_asset(element):
            return False
        if element.tag == "script" and element.attributes.get("id") == "game":
            self._still_game(element)
        if is_form := element.tag == "form":
            # Its words may be a result, such as a penalty beside the button that lifts it.
            element.tag, element.attributes = "div", {"class": element.attributes.get("class", "")}
        was_empty = element.is_empty
        self._clean(element, in_form=in_form or is_form)
        # What was empty from the start is a blank cell, or is for a script to fill.
        return was_empty or not element.is_empty or element.tag in ("td", "th")

    def _relink(self, anchor: Element) -> bool:
        """A link to a page that is left out becomes plain text."""
        href = anchor.attributes.pop("href", None)
        link = None if href is None else link_to(href, self._address)
        if link is None:
            return False
        file = INDEX if link.address.path == "/" and "brand" in anchor.classes else None
        if file := file or self._files.get(link.address):
            anchor.attributes["href"] = self._from_here(file) + link.ending
        return bool(file)

    def _take_asset(self, element: Element) -> bool:
        attributes = element.attributes
        key = "href" if element.tag == "link" else "src"
        if key not in attributes:
            return True
        name = attributes[key].removeprefix(str(settings.STATIC_URL))
        if name == attributes[key] or name.startswith(_FOR_POLLING):
            return False
        self.assets[name] = attributes.get("type") == "module"
        if self.assets[name]:
            # A module waits for the page to be read, too.
            del attributes["type"]
            attributes["defer"] = ""
        attributes[key] = self._from_here(f"static/{name}")
        return True

    def _still_game(self, script: Element) -> None:
        """The viewer is to wait for no more plays, and for no review."""
        game = json.loads("".join(map(str, script.children))) | {"follow": False}
        if (game.get("review") or {}).get("state") != "done":
            game["review"] = None
        text = json.dumps(game, ensure_ascii=False, separators=(",", ":")).replace("<", r"\u003c")
        script.children = [text]
        folder = posixpath.dirname(self._files[self._address])
        answer = f"{folder}/{Address(game['source']).name}.js"
        self.data[answer] = f"document.currentScript.answer = {json.dumps(game)};\n"

    def _from_here(self, file: str) -> str:
        return posixpath.relpath(f"/{file}", posixpath.dirname(f"/{self._files[self._address]}"))


def _is_only_a_link(anchor: Element, parent: Element) -> bool:
    """Unlike a name, a button or a tab says nothing once it leads nowhere."""
    return parent.tag in ("nav", "header") or bool(anchor.classes & {"button", "back"})
