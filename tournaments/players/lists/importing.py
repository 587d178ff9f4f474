"""Bringing a list of names into the club."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from engine.spelling import tone_folded
from replays.errors import Declined
from tournaments.common.actions import log_action
from tournaments.models import Player
from tournaments.models.labels import Label, namesakes
from tournaments.players.lists.matching import Match, match_rows
from tournaments.players.lists.rows import ListRow
from tournaments.players.matching import Matcher

Choice: TypeAlias = int | Literal["new", "skip"]
"""What to do with a row: use the player with this id, add a new player, or skip it."""


class Imported(NamedTuple):
    players: list[Player]
    """One for each row that was used, in order."""
    added: list[Player]
    rows: list[ListRow]
    """Those that were used."""


def known_spellings() -> set[str]:
    return set(Player.objects.values_list("spelling", flat=True))


def preview_list(rows: Sequence[ListRow]) -> list[Match]:
    return match_rows(rows, Matcher())


@transaction.atomic
def import_list(
    *, rows: Sequence[ListRow], author: str, choices: Mapping[int, Choice] | None = None
) -> Imported:
    """Adds those who are new. `choices` overrules the preview, by a row's index in `rows`."""
    club = Player.objects.in_bulk()
    taken = {tone_folded(player.label) for player in club.values()}
    matches = [
        (match.row, (choices or {}).get(index, match.player.pk if match.player else "new"))
        for index, match in enumerate(match_rows(rows, Matcher(club.values())))
        if not match.row.skip
    ]
    newcomers = _newcomers([row.label for row, choice in matches if choice == "new"], taken)
    players, used = [], set()
    for row, choice in matches:
        if choice == "new":
            players.append(next(newcomers))
        elif choice != "skip":
            if choice not in club:
                raise bad_row(row, _("The player chosen for it is no longer in the club."))
            if choice in used:
                raise bad_row(row, _("The player chosen for it is on an earlier row too."))
            used.add(choice)
            players.append(club[choice])
    try:
        added = Player.objects.bulk_create(player for player in players if player.pk is None)
    except IntegrityError:
        message = _("Somebody else added players at the same moment. Please try again.")
        raise Declined("busy", message) from None
    if added:
        log_action(author, gettext_noop("Added players from a list: {count}."), count=len(added))
    return Imported(players, added, [row for row, choice in matches if choice != "skip"])


def _newcomers(labels: Sequence[Label], taken: set[str]) -> Iterator[Player]:
    """Makes unsaved players. A namesake gets a number that no player or other row has."""
    asked_for = {tone_folded(str(label)) for label in labels}
    turns: dict[str, Iterator[Label]] = {}
    for label in labels:
        for free in turns.setdefault(label.spelling, namesakes(label)):
            key = tone_folded(str(free))
            if key not in taken and (free == label or key not in asked_for):
                taken.add(key)
                yield Player().called(free)
                break


def bad_row(row: ListRow, reason: str) -> Declined:
    facts = {"line": row.line, "text": row.label, "reason": reason}
    return Declined("bad_row", _("Line %(line)d, “%(text)s”: %(reason)s") % facts)
