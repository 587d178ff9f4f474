"""Puts a remark into a player's words."""

from collections.abc import Callable
from decimal import Decimal
from gettext import NullTranslations
from typing import Any, Protocol

from engine.cards import UNSEEN, Cards, faces, is_exact, rank_label, seen
from engine.combinations import Shape
from engine.messages.remarks import Remark


class Translations(Protocol):
    def gettext(self, message: str, /) -> str: ...
    def ngettext(self, singular: str, plural: str, number: int, /) -> str: ...


class Wording:
    """Words remarks in one language, calling each player by `name`.

    Only with `cite_lines` does a sentence speak of the notation or of a line's number.
    Half-seen cards are put in words, unless they are to be `drawn` from their notation.
    """

    def __init__(
        self,
        name: Callable[[str], str] = str,
        translations: Translations | None = None,
        *,
        cite_lines: bool = False,
        drawn: bool = False,
    ) -> None:
        self.name = name
        self._cite_lines = cite_lines
        self._keeps_notation = cite_lines or drawn
        self._language: Translations = translations or NullTranslations()

    def citing_lines(self) -> "Wording":
        return Wording(self.name, self._language, cite_lines=True)

    def say(self, remark: Remark) -> str:
        words = {key: self._word(key, fact) for key, fact in remark.facts.items()}
        if "higher" in words:
            words |= self._paying_places(remark.facts["higher"])
        text = remark.phrase.in_a_file if self._cite_lines else remark.phrase.text
        sentences = [self._language.gettext(text).format(**words)]
        if remark.facts.get("suggestion"):
            sentences.append(self._language.gettext("Did you mean “{suggestion}”?").format(**words))
        if remark.cause:
            sentences.append(self.say(remark.cause))
        return " ".join(sentences)

    def _word(self, key: str, fact: Any) -> str:
        """A fact's key says what kind of thing it is."""
        match key:
            case "player" | "other":
                return self.name(fact)
            case "players":
                return ", ".join(map(self.name, fact))
            case "cards" | "top" | "lowest" | "kept" | "taken":
                return self.cards(fact)
            case "count" | "due_count":
                return self._language.ngettext("{n} card", "{n} cards", fact).format(n=fact)
            case "stakes":
                stakes = Decimal(fact)
                plural = 1 if stakes == 1 else 2
                words = self._language.ngettext("{n} stake", "{n} stakes", plural)
                return words.format(n=plain(stakes))
            case "scores":
                return ", ".join(f"{self.name(player)} {signed(amount)}" for player, amount in fact)
            case "counts":
                return ", ".join(f"{self.name(p)} ({self._word('count', n)})" for p, n in fact)
            case "valuables":
                return " + ".join(map(self._language.gettext, fact))
            case "shape":
                return self.shape(Shape(*fact))
        return str(fact)

    def _paying_places(self, higher: int) -> dict[str, str]:
        """The first is paid by the last, however many play."""
        gettext = self._language.gettext
        if higher == 1:
            return {"lower": gettext("The last"), "higher": gettext("the first")}
        return {"lower": gettext("The third"), "higher": gettext("the second")}

    def cards(self, cards: Cards) -> str:
        if self._keeps_notation:
            return faces(cards)
        gettext = self._language.gettext
        words = " ".join(faces([c]) if is_exact(c) else rank_label(c) for c in seen(cards))
        if not (count := cards.count(UNSEEN)):
            return words
        unseen = gettext("one unseen card") if count == 1 else gettext("{count} unseen cards")
        return " + ".join(filter(None, [words, unseen.format(count=count)]))

    def shape(self, shape: Shape) -> str:
        gettext = self._language.gettext
        if shape.length == 1:
            sets = gettext("a single"), gettext("a pair"), gettext("a triple"), gettext("a quad")
            return sets[shape.width - 1]
        runs = {1: gettext("a run of {n}"), 2: gettext("{n} pairs"), 4: gettext("{n} quads")}
        return runs.get(shape.width, gettext("a play of that many cards")).format(n=shape.length)


def plain(amount: Decimal) -> str:
    """An exact amount with no exponent and no trailing zeros."""
    return f"{amount.normalize():f}" if amount else "0"


def signed(amount: Decimal) -> str:
    return f"+{plain(amount)}" if amount > 0 else plain(amount)
