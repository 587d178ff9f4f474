"""A page of ours as a tree, and back. Our templates close every element, so nothing is repaired."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape
from html.parser import HTMLParser

_VOID = {
    "area",
    "base",
    "br",
    "col",
    "embed",
    "hr",
    "img",
    "input",
    "link",
    "meta",
    "source",
    "wbr",
}
_UNESCAPED = {"script", "style"}


@dataclass
class Element:
    tag: str
    attributes: dict[str, str] = field(default_factory=dict)
    children: list["Element | str"] = field(default_factory=list)

    def __str__(self) -> str:
        attributes = "".join(f' {name}="{escape(text)}"' for name, text in self.attributes.items())
        if self.tag in _VOID:
            return f"<{self.tag}{attributes}>"
        inside = "".join(
            str(child)
            if isinstance(child, Element) or self.tag in _UNESCAPED
            else escape(child, quote=False)
            for child in self.children
        )
        return f"<{self.tag}{attributes}>{inside}</{self.tag}>"

    @property
    def classes(self) -> set[str]:
        return set(self.attributes.get("class", "").split())

    @property
    def is_empty(self) -> bool:
        return not any(isinstance(child, Element) or child.strip() for child in self.children)

    @property
    def needs_server(self) -> bool:
        attributes = self.attributes
        is_live = attributes.get("role") == "timer" or attributes.get("name") == "htmx-config"
        return is_live or "data-needs-server" in attributes

    def find(self, tag: str) -> Iterator["Element"]:
        """Every such element inside it, but for those in a part that needs the server."""
        for child in self.children:
            if isinstance(child, Element) and not child.needs_server:
                if child.tag == tag:
                    yield child
                yield from child.find(tag)


def parse(page: str) -> Element:
    """Its `html` element."""
    parser = _Parser()
    parser.feed(page)
    parser.close()
    return next(parser.open[0].find("html"))


class _Parser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.open = [Element("")]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        element = Element(tag, {name: text or "" for name, text in attrs})
        self.open[-1].children.append(element)
        if tag not in _VOID:
            self.open.append(element)

    def handle_endtag(self, tag: str) -> None:
        if tag not in _VOID and (closed := self.open.pop().tag) != tag:
            raise ValueError(f"</{tag}> closes <{closed}> on line {self.getpos()[0]}.")

    def handle_data(self, data: str) -> None:
        self.open[-1].children.append(data)
