"""The fields in which house rules and a stake are chosen."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Protocol, TypeVar

from markupsafe import Markup

from engine.messages.refusals import Refusal
from engine.rules.rule_set import MAX_STAKES, Rules
from replays.errors import in_words
from replays.language import gettext_lazy as _
from replays.reading.rule_words import OPTION_WORDS
from replays.screens.environment import render
from replays.screens.forms import Filled

LABELS = {"preset": _("House rules"), "stake": _("Stake")}
STAKE_HELP = _("Every payout is multiplied by this.")
UNCHANGED = _("As in the house rules")
LONGEST_STAKE = 30


class Named(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def summary(self) -> str: ...
    @property
    def rules(self) -> Rules: ...


_Named = TypeVar("_Named", bound=Named)


def rules_to_offer(
    known: Iterable[_Named], describe: Callable[[Rules], _Named], in_use: Rules, chosen: str
) -> list[tuple[str, _Named, bool]]:
    """Each choice's value, its words, and whether it is the one chosen.

    The same rules may go by several names. Those in use or chosen need none, and are described.
    """
    named: dict[str, list[_Named]] = {}
    for each in known:
        named.setdefault(str(each.rules), []).append(each)
    in_hand = [in_use]
    with suppress(Refusal):
        in_hand.append(Rules.parse(chosen))
    named = {str(rules): [describe(rules)] for rules in in_hand if str(rules) not in named} | named
    return [
        (text, each, text == chosen and each is names[0])
        for text, names in named.items()
        for each in names
    ]


def changes_options(values: Mapping[str, object]) -> bool:
    return any(values.get(option) not in (None, "") for option in OPTION_WORDS)


def rules_in(values: Mapping[str, str]) -> Rules:
    """The house rules that were chosen, with the single rules that were changed."""
    typed = {option: text for option in OPTION_WORDS if (text := values.get(option, "").strip())}
    with in_words():
        chosen = Rules.parse(values.get("preset", ""))
        changes = (f"{option}={text}" for option, text in (chosen.changes | typed).items())
        return Rules.parse(", ".join([chosen.preset, *changes]))


def rules_fields_html(
    form: Filled,
    offered: Sequence[tuple[str, Named, bool]],
    explained_at: str = "",
    stake: str = "stake",
) -> Markup:
    """`explained_at` is the address of the page that says what each rule means, if there is one.

    `stake` is the name of the stake's field.
    """
    return render(
        "rules_fields",
        form=form,
        stake=stake,
        offered=offered,
        explained_at=explained_at,
        changes_options=changes_options(form.values),
        options=OPTION_WORDS,
        labels=LABELS,
        unchanged=UNCHANGED,
        stake_help=STAKE_HELP,
        most_stakes=MAX_STAKES,
        longest=LONGEST_STAKE,
    )
