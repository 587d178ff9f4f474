"""What is recorded at a table, by its phone or by an official, and what is taken back."""

from tests.club_machine.club import seated
from tests.club_machine.model.games import PER_CARD, Game, quoted, result_line, some_result
from tests.club_machine.site import OFFICIALS, ORGANISER, PHONE
from tests.club_machine.steps.catalogue import published, some_table, step


def _recorder(club, dice, table):
    return PHONE if dice.random() < 0.6 and club.link(table) else dice.choice(OFFICIALS)


def _tap(club, role, table, line, *, refused=False, unsure=False):
    body = {"seq": club.shown(table)["seq"], "key": club.site.key(), "line": line}
    if role == PHONE:
        refused = refused or table.round.ended or table.closed
        return club.site.tap(table.link, body, refused=refused, unsure=unsure)
    path = f"sessions/{table.session}/taps/"
    return club.site.call(role, path, body, refused=refused, unsure=unsure or club.cup.finished)


def _game_to_record(club, table):
    """The model knows who plays. Their order is the one that the round shows."""
    if table.in_hand:
        return table.in_hand
    due, shown = table.seats(table.to_record), seated(club.shown(table))
    if table.done(club.now) and table.games:
        # A done table shows the seats of its last game.
        path = f"sessions/{table.session}/table/"
        entries = {club.name(entry): entry for entry in table.players}
        shown = [entries.get(name) for name in club.site.get(path)["players"]]
    return Game(shown if set(shown) == set(due) else due, table.round.rules, table.round.stake)


def _enter(club, table, game, kind, role):
    if not game.entries:
        table.games.append(game)
    game.entries.append((kind, role != PHONE))
    _changed(club, table)


def _changed(club, table):
    table.results_changed(club.now)
    club.cup.touch()


def _playing(club):
    return lambda table: not table.done(club.now)


@step(8, published)
def tap_result(club, dice, table=None):
    table = table or some_table(club, dice)
    role, game, done = (
        _recorder(club, dice, table),
        _game_to_record(club, table),
        table.done(club.now),
    )
    seats = game.seats if len(game.seats) > 1 else table.drawn
    left = some_result(dice, seats, game.rules)
    if _tap(club, role, table, result_line(left, game.rules, club.name), refused=done):
        game.left = left
        _enter(club, table, game, "result", role)
    club.reached["game refused at a done table" if done else f"game by {role}"] += 1


@step(3, published)
def begin_game(club, dice):
    table = some_table(club, dice, _playing(club))
    role, game = _recorder(club, dice, table), _game_to_record(club, table)
    line = f"{quoted(club.name(dice.choice(game.seats or table.drawn)))}: 3S"
    if not table.in_hand and _tap(club, role, table, line, refused=table.done(club.now)):
        _enter(club, table, game, "play", role)


@step(3, published)
def void_game(club, dice):
    table = some_table(club, dice, lambda table: table.games)
    role = _recorder(club, dice, table)
    if table.games and not table.games[-1].void and not table.rewritten and dice.random() < 0.7:
        game, line = table.games[-1], 'Void "a card on the floor"'
        expected = {"refused": table.closed or (role == PHONE and _officials(game))}
    else:
        game, line = _game_to_record(club, table), 'misdeal "fourteen cards"'
        expected = {"refused": table.done(club.now)}
    if _tap(club, role, table, line, **expected):
        game.void = True
        _enter(club, table, game, "void", role)


def _officials(game):
    """Whether it is a finished game that an official has entered, corrected or accepted."""
    return game.over and (game.vouched or game.entries[-1][1])


@step(7, published)
def undo(club, dice):
    table = some_table(club, dice, lambda table: table.games)
    role, game = _recorder(club, dice, table), table.games[-1] if table.games else None
    unsure = not game or table.rewritten
    if role == PHONE:
        refused = game and (_officials(game) or game.entries[-1][1])
        club.reached["phone's undo refused"] += bool(refused)
        answer = _tap(club, role, table, "undo", refused=refused, unsure=unsure or table.changes)
    else:
        path, body = f"sessions/{table.session}/undo/", {"seq": club.shown(table)["seq"]}
        answer = club.site.call(role, path, body, unsure=unsure or club.cup.finished)
    if not answer:
        return
    table.closed = False
    if game and not (table.rewritten and _still_has_last_entry(club, table)):
        game.undo()
        if not game.entries:
            table.games.pop()
        else:
            # The next game's seats go with the tap that led to them.
            table.sitting = game.seats
        club.reached["undo by a phone" if role == PHONE else "undo by an official"] += 1
    _changed(club, table)


def _still_has_last_entry(club, table):
    """After a correction or a new order of play, an undo may take one of those lines instead."""
    kind, _by_official = table.games[-1].entries[-1]
    mark = {"play": ": 3S", "result": "Result ", "void": "Void "}[kind]
    return any(mark in line for line in _lines(club, table, len(table.games)))


def _lines(club, table, number):
    games = club.site.get(f"sessions/{table.session}/games/")
    return games[number - 1]["lines"] if number <= len(games) else []


@step(5, published)
def key_in(club, dice, table=None):
    """With a table given, its whole sheet. Otherwise a line or two, which may be too many."""
    whole, table = bool(table), table or some_table(club, dice)
    late, first = not whole and dice.random() < 0.4, table.to_record
    count = (table.round.stage["games"] or 0) - len(table.counted) if whole else 0
    games = [_game_to_record(club, table)]
    for number in range(first + 1, first + (max(count, 0) or dice.randint(1, 2))):
        if not whole or table.has_room_for(number):
            games.append(Game(table.seats(number, games[-1].seats), games[0].rules, games[0].stake))
    results = [some_result(dice, game.seats or table.drawn, game.rules) for game in games]
    room = all(table.has_room_for(first + n) for n in range(len(games)))
    stopped = table.done(club.now) and not (table.closed and not table.games)
    expected = {"refused": not room or (stopped and not late), "unsure": club.cup.finished}
    text = [_sheet_line(game, left) for game, left in zip(games, results, strict=True)]
    body = {"seq": club.shown(table)["seq"], "text": "\n".join(text), "late": late}
    role = dice.choice(OFFICIALS)
    if club.site.call(role, f"{club.path(table)}key-in/", body, **expected):
        for game, left in zip(games, results, strict=True):
            game.left = left
            _enter(club, table, game, "result", role)
        # Only the round's games stop a sheet, so the players of one more are seated.
        table.sitting = table.seats(table.to_record - (not table.has_room_for(table.to_record)))
        if table.deadline and club.now > table.deadline:
            table.sheet_reaches = len(table.games)
        club.reached["late sheet" if stopped else "sheet"] += 1


def _sheet_line(game, left):
    seats = game.seats or list(left)
    if game.rules == PER_CARD:
        return " ".join(str(left[entry]) for entry in seats)
    return "".join(str(left[entry] + 1) for entry in seats)


@step(2, published)
def change_order(club, dice):
    table = some_table(club, dice, _playing(club))
    seats = table.seats(len(table.games) + 1)
    order, strangers = dice.sample(seats, len(seats)), sorted(club.cup.entrants.keys() - set(seats))
    if len(seats) < 2:
        return
    if intruder := strangers and dice.random() < 0.3:
        order[0] = dice.choice(strangers)
    path = f"sessions/{table.session}/table/"
    body = {name: club.site.get(path)[name] for name in ("rules", "stake")}
    body["players"] = list(map(club.name, order))
    expected = {"refused": intruder, "unsure": table.in_hand or table.done(club.now)}
    if club.site.call(ORGANISER, path, body, method="PUT", **expected):
        table.rewritten = True
        if not table.in_hand and not table.done(club.now):
            assert seated(club.shown(table)) == order, "The round keeps the old order"


@step(5, published)
def correct(club, dice):
    """Gives a game another result, or its first, or voids it, or exchanges two of its players."""
    table = some_table(club, dice, lambda table: table.games)
    over = [game for game in table.games if game.counts]
    if not over and (table.games or table.done(club.now)):
        return
    game = dice.choice(over) if over else _game_to_record(club, table)
    number = 1 + next((n for n, each in enumerate(table.games) if each is game), 0)
    lines, kind = _lines(club, table, number), dice.choice(["result", "result", "void", "exchange"])
    body = {"seq": club.shown(table)["seq"], "reason": "the sheet says so"}
    # The next game's seats may follow the result.
    at = next((n for n, line in enumerate(lines) if line.startswith("Result ")), len(lines))
    if kind == "result" or not over:
        left = some_result(dice, game.seats, game.rules)
        if over and result_line(left, game.rules, str) == result_line(game.left, game.rules, str):
            return
        lines[at : at + 1] = [result_line(left, game.rules, club.name)]
        body["lines"] = lines
        game.left = left
    elif kind == "void":
        body["lines"] = [*lines[: at + 1], 'Void "marked cards"', *lines[at + 1 :]]
        game.void = True
        game.entries.append(("void", True))
    else:
        one, other = dice.sample(game.seats, 2)
        body |= {"exchange": [club.name(one), club.name(other)], "seats_only": True}
        game.seats = [{one: other, other: one}.get(entry, entry) for entry in game.seats]
    club.site.call(
        dice.choice(OFFICIALS), f"sessions/{table.session}/games/{number}/correct/", body
    )
    if not over:
        _enter(club, table, game, "result", ORGANISER)
    game.vouched = table.rewritten = True
    _changed(club, table)
    club.reached["correction after the end" if club.cup.finished else "correction"] += 1
