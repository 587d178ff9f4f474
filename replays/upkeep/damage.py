"""What a check finds wrong with what is stored."""

from typing import Self

from replays.language import gettext


class Damage(str):
    """In the present language. Its `phrase` and `facts` let a later reader have it in theirs."""

    phrase: str
    facts: dict[str, int | str | None]

    def __new__(cls, phrase: str, /, **facts: int | str | None) -> Self:
        """`phrase` is marked with `gettext_noop`."""
        damage = super().__new__(cls, gettext(phrase) % facts)
        damage.phrase, damage.facts = phrase, facts
        return damage
