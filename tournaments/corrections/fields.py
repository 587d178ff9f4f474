"""Form fields that are answered by tapping."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from engine.cards import DECK, UNSEEN, Cards, faces, rank_of, suit_of
from engine.events import Player


class Chips(forms.RadioSelect):
    template_name = "tournaments/corrections/widgets/chips.html"


class SeveralChips(forms.CheckboxSelectMultiple):
    template_name = Chips.template_name


class Buttons(forms.RadioSelect):
    """Each choice sends the form."""

    template_name = "tournaments/corrections/widgets/buttons.html"


class Stepper(forms.TextInput):
    """A phone's number pad has no minus sign, so there are buttons beside it."""

    template_name = "tournaments/corrections/widgets/stepper.html"


class _Pack(forms.CheckboxSelectMultiple):
    template_name = "tournaments/corrections/widgets/pack.html"


def with_price(words: str, price: str) -> SafeString:
    return format_html('{} <b class="price"><i class="unseen">·</i> {}</b>', words, price)


def one_of(label: str, players: Iterable[Player], **kwargs: Any) -> forms.ChoiceField:
    return forms.ChoiceField(
        label=label,
        choices=[(player, player) for player in players],
        widget=Chips,
        error_messages={"required": _("Tap one.")},
        **kwargs,
    )


def some_of(label: str, players: Iterable[Player], **kwargs: Any) -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(
        label=label,
        choices=[(player, player) for player in players],
        widget=SeveralChips,
        error_messages={"required": _("Tap at least one.")},
        **kwargs,
    )


def buttons(label: str, choices: Iterable[tuple[Any, str]], **kwargs: Any) -> forms.ChoiceField:
    return forms.ChoiceField(
        label=label,
        choices=list(choices),
        widget=Buttons,
        error_messages={"required": _("Tap one.")},
        **kwargs,
    )


class CardsField(forms.MultipleChoiceField):
    """The whole pack, once for each deck, and `unseen` card backs."""

    widget = _Pack

    def __init__(self, *, decks: int, unseen: int = 0, initial: Cards = (), **kwargs: Any) -> None:
        # Seven ranks are as many as a thumb can tell apart in one row.
        laid_out = sorted(DECK, key=lambda card: (rank_of(card) // 7, suit_of(card), card))
        halves = laid_out[:28], laid_out[28:]
        groups = [[(card, copy) for card in half] for copy in range(decks) for half in halves]
        groups.append([(UNSEEN, copy) for copy in range(max(unseen, initial.count(UNSEEN)))])
        super().__init__(
            choices=[
                (n, [(f"{card}.{copy}", faces([card])) for card, copy in group])
                for n, group in enumerate(groups)
                if group
            ],
            initial=[f"{card}.{initial[:n].count(card)}" for n, card in enumerate(initial)],
            error_messages={"required": _("Tap the cards.")},
            **kwargs,
        )

    def clean(self, value: Any) -> Cards:
        return tuple(sorted(int(each.partition(".")[0]) for each in super().clean(value)))
