"""Players confirm or dispute their table's results, and an official answers."""

import re

from tests.club_machine.model.cups import Dispute
from tests.club_machine.site import OFFICIALS, ORGANISER, PLAYER
from tests.club_machine.steps.catalogue import published, some_table, step


def _answer(club, dice, table, entry, what, body, **expected):
    """On the player's private link if that shows the table, or else through an organiser."""
    cup = club.cup
    if table.round is cup.rounds[-1] and not cup.finished and dice.random() < 0.7:
        link = club.site.get(f"players/{cup.entrants[entry].player}/link/")["url"]
        if form := re.search(r'action="(/p/[^"]+)"', club.site.visit(PLAYER, link).text):
            club.reached[f"player's {what}"] += 1
            return club.site.press(PLAYER, form[1], body, **expected) is not None
    body = body | {"entry": entry}
    return club.site.call(ORGANISER, f"{club.path(table)}{what}/", body, **expected)


def _who_played(table):
    return sorted({entry for game in table.counted for entry in game.seats})


@step(3, published)
def dispute(club, dice):
    cup, table = club.cup, some_table(club, dice, lambda table: table.counted)
    entry, reason = dice.choice(_who_played(table) or table.drawn), f"No {len(cup.disputes) + 1}"
    again = any(each.table is table and each.entry == entry for each in cup.open_disputes)
    expected = {"refused": cup.finished, "unsure": again or not table.counted}
    if _answer(club, dice, table, entry, "dispute", {"reason": reason}, **expected):
        cup.disputes.append(Dispute(table, entry, reason))
        table.agreed.discard(entry)


@step(3, published)
def confirm(club, dice):
    cup, table = club.cup, some_table(club, dice, lambda table: table.done(club.now))
    players = _who_played(table)
    if not players:
        return
    entry = dice.choice(players)
    if cup.open_disputes and dice.random() < 0.5:
        table, entry = cup.open_disputes[0].table, cup.open_disputes[0].entry
    unsure = not table.done(club.now) or table.round.ended
    if _answer(
        club, dice, table, entry, "confirm", {"seq": club.shown(table)["seq"]}, unsure=unsure
    ):
        table.agreed.add(entry)
        for each in cup.open_disputes:
            each.open = each.table is not table or each.entry != entry


@step(2, published)
def accept(club, dice, table=None):
    cup, table = club.cup, table or some_table(club, dice, lambda table: table.counted)
    shown, body = club.shown(table), {}
    settled = [each for each in cup.open_disputes if each.table is table]
    if settled and dice.random() < 0.5:
        settled = dice.sample(settled, dice.randint(1, len(settled)))
        reasons = [each.reason for each in settled]
        body["disputes"] = [each["id"] for each in shown["disputes"] if each["reason"] in reasons]
    else:
        settled = settled[:1]
    body |= {"seq": shown["seq"], "answer": "We looked at the sheet"}
    unsure = not settled and (not table.done(club.now) or table.round.ended)
    if club.site.call(dice.choice(OFFICIALS), f"{club.path(table)}accept/", body, unsure=unsure):
        table.agreed.add(None)
        for game in table.games:
            game.vouched |= game.over
        for each in settled:
            each.open, each.answer = False, body["answer"]
        club.reached["settled dispute"] += len(settled)
