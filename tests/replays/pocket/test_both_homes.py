"""Whatever is tapped, the site and the phone give the same answers and keep the same evening."""

import re
from collections import Counter
from random import Random

import pytest

from engine.cards import DECK, codes
from engine.events import Pass, Play, Tag
from engine.notation.names import write_name
from engine.notation.text import quote
from replays.errors import Declined
from replays.pocket.evening import AUTHOR
from replays.reading.games import written
from replays.reading.history import history
from replays.recording import corrections, seats, table
from replays.recording.edits import Edit
from replays.rotation.moving import Place
from replays.rotation.next_game import Choice
from replays.rotation.styles import Style
from replays.store.roster import LogRoster
from tests.club import checked, event
from tests.replays.pocket.phone import PLAYERS, Phone
from tournaments.sessions.exports import log_text
from tournaments.sessions.recording import correct_game
from tournaments.sessions.scorekeeper import ClubScorekeeper
from tournaments.sessions.setup import start_session

pytestmark = pytest.mark.django_db

RULES = ["southern", "classic", "san-jose", "southern, payout=points"]
EVERYBODY = [*PLAYERS, "Em", 'Lê, "Giang"', "P1"]
OWN_TAGS = re.compile(r"^(\[(Id|Date)|#:) .*\n", re.MULTILINE)


class BothHomes:
    def __init__(self, organiser, random):
        self.client, self.random, self.phone, self.done = organiser, random, Phone(), Counter()
        rules, rotation = random.choice(RULES), self.any_rotation()
        self.session = start_session(
            players=PLAYERS,
            rules=rules,
            stake="2",
            currency="USD",
            name="Friday",
            author="lan",
            rotation=rotation,
            draw_dealer=True,
        )
        style, every, waiting = rotation
        fields = {"rotation": style, "every": every, "waiting": waiting, "draw_dealer": 1}
        self.phone.start(rules=rules, stake="2", currency="USD", name="Friday", **fields)
        self.state, self.last_sent, self.sent = self.phone.state(), None, 0
        self.sheet = {"tag": ""}

    @property
    def names(self):
        return [seat["name"] for seat in self.state["seats"]]

    def any_rotation(self):
        style = self.random.choice(list(Style))
        waiting = self.random.sample(EVERYBODY[4:], self.random.randint(0, 2) * style.has_queue)
        return Choice(style, self.random.randint(1, 2), tuple(waiting))

    def any_line(self):
        random, state = self.random, self.state
        order = [write_name(name) for name in random.sample(self.names, len(self.names))]
        turn = state["seats"][state["turn"] or 0]
        above = max(state["top"]["cards"]) if state["top"] else -1
        cards = [card for card in DECK if above < card <= above + 12] or DECK
        card = codes((random.choice(cards),))
        lines = {
            f"{turn['written']}: {card}": 10,
            f"{order[0]}: {card}": 3,
            f"{order[0]}: {card[0]}?": 2,
            "pass": 2,
            "all pass": 2,
            "undo": 6,
            f"Result {', '.join(order)}": 7,
            f"{order[0]}: chops {order[1]} for black 2": 1,
            f'{order[0]}: penalty 1 "slow"': 1,
            'Void "misdeal"': 0.5,
            "# a comment": 0.5,
            f'[Stake "{random.randint(1, 3)}"]': 0.5,
            f"Seats {', '.join(order)}": 0.5,
            f'latecomer "{random.choice(["Em", "Hà"])}" for {order[0]}': 0.5,
        }
        return random.choices(list(lines), list(lines.values()))[0]

    def mend(self):
        log, random = self.session.log, self.random
        lines = written(log.last_game().text, LogRoster(log))
        moves = [
            (at, line) for at, line in enumerate(lines) if isinstance(event(line), Play | Pass)
        ]
        if moves:
            (at, line), who = random.choice(moves), write_name(random.choice(self.names))
            own = line.rpartition(":")[0]
            how = ["remove", "shift", f"to {own}: x", f"to {own}: x", f"before {who}: x"]
            self.tap(f"mend {at} {quote(line)} {random.choice(how)}")

    def tap(self, line=None):
        self.sent += 1
        seen = self.state["seq"] - (self.random.randint(1, 3) if self.random.random() < 0.1 else 0)
        line = line or self.any_line()
        self.post({"seq": seen, "key": self.sent, "line": line, "game": self.state["game"]})

    def tap_again(self):
        if self.last_sent:
            self.post(self.last_sent)

    def post(self, sent):
        response = self.client.post(f"/sessions/{self.session.pk}/record/taps/", sent)
        answer = self.phone.ask("record/taps/", sent)
        assert comparable(answer["json"]) == comparable(response.json()), sent
        assert answer["status"] == response.status_code
        self.last_sent = sent
        self.done[answer["status"]] += 1

    def move(self):
        choose = self.random.choice
        move = {"player": choose(EVERYBODY), "to": choose(list(Place)), "other": choose(self.names)}
        self.change(lambda keeper: seats.move_player(keeper, seen=self.names, **move))

    def change_table(self):
        random = self.random
        wanted = {
            "players": random.choice([self.names, random.sample(PLAYERS, 4)]),
            "rules": random.choice(RULES),
            "stake": "2",
            "rotation": self.any_rotation(),
        }
        self.change(lambda keeper: table.change_table(keeper, **wanted))

    def correct(self):
        random = self.random
        edit = random.choice(
            [
                Edit(exchange=tuple(random.sample(self.names, 2)), onward=random.random() < 0.5),
                Edit(tags=(Tag("Stake", "5"),), onward=random.random() < 0.5),
            ]
        )
        how = {"number": random.randint(1, self.state["finished"] or 1), "edit": edit}
        self.change(
            lambda keeper: corrections.correct_game(
                log=keeper.log, author=AUTHOR, reason="x", **how
            ),
            lambda _keeper: correct_game(session=self.session, author="lan", reason="x", **how),
        )

    def change(self, on_the_phone, on_the_site=None):
        self.session.refresh_from_db()
        try:
            (on_the_site or on_the_phone)(ClubScorekeeper(self.session, "lan", by_official=True))
            why_not = None
        except Declined as declined:
            why_not = declined.message
        answer = self.phone.do(lambda evening: on_the_phone(evening.keeper))
        assert answer.get("json", {}).get("error", {}).get("message") == why_not

    def on_the_site(self, path):
        return self.client.get(f"/sessions/{self.session.pk}/{path}")

    def as_on_the_site(self, text):
        own = text.replace(f"/{self.phone.id}/", f"/{self.session.pk}/")
        return own.replace("the scorekeeper", "lan")

    def compare_states(self):
        path = f"record/state/?seen={max(self.state['seq'] - 2, 0)}"
        on_the_site = self.on_the_site(f"{path}&sheet=").json()
        on_the_phone = self.phone.ask(f"{path}&sheet={self.sheet['tag']}")["json"]
        # The phone is sent its sheet only when that has changed.
        self.sheet = on_the_phone.pop("sheet", self.sheet)
        assert self.as_on_the_site(self.sheet["html"]) == on_the_site.pop("sheet")["html"]
        assert comparable(on_the_phone) == comparable(on_the_site)
        self.state = on_the_phone["state"]

    def compare_records(self):
        self.session.refresh_from_db()
        exported = log_text(self.session, hide_cards=False)
        assert OWN_TAGS.sub("", self.phone.export()) == OWN_TAGS.sub("", exported)
        traces = [trace(self.session.log)]
        self.phone.do(lambda evening: traces.append(trace(evening)))
        assert traces[0] == traces[1]
        for number in range(1, self.state["finished"] + 1):
            path = f"games/{number}/positions/"
            assert self.phone.ask(path)["json"]["steps"] == self.on_the_site(path).json()["steps"]


def comparable(answer):
    return answer | {"state": answer["state"] | {"version": None, "csrf": None}}


def trace(log):
    entries = history(log, log.find_events(after=2), hide_cards=False)
    return [entry._replace(author="", at=None) for entry in entries]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_the_same_steps_give_the_same_evening(organiser, monkeypatch, seed):
    monkeypatch.setattr("secrets.choice", lambda seats: seats[-1])
    random = Random(seed)
    both = BothHomes(organiser, random)
    steps = {
        both.tap: 16,
        both.mend: 2,
        both.tap_again: 1,
        both.move: 1,
        both.change_table: 1,
        both.correct: 1,
    }
    for step in random.choices(list(steps), list(steps.values()), k=80):
        step()
        if random.random() < 0.3:
            both.phone.reload()
        both.compare_states()
    both.phone.reload()
    both.compare_records()
    checked(both.session)
    assert both.done[201] > 10
