"""The phone app as its worker uses the core: it stores what it is told to, and nothing else."""

import json
from decimal import Decimal
from itertools import count
from pathlib import Path
from unittest import mock
from urllib.parse import urlencode

from replays.pocket.entry import Pocket
from replays.pocket.messages import Answer
from replays.pocket.money import balances
from replays.transfers import settle

LOCALE = Path(__file__).parents[3] / "tienlen" / "locale"
NOW = "2026-12-18T23:30:00+07:00"
PLAYERS = ["An", "Bình", "Chi", "Dũng"]


class Phone:
    def __init__(self, language="en"):
        self.language, self.stored, self.id, self._keys = language, {}, None, count()
        self.reload()

    def reload(self):
        self.pocket = Pocket(LOCALE)

    @property
    def text(self):
        return "".join(self.stored[self.id]["parts"])

    def send(self, path, posted=None, **more):
        request = {"path": path, "language": self.language, "now": NOW} | more
        if posted is not None:
            request |= {"method": "POST", "body": urlencode(posted, doseq=True)}
        answer = json.loads(self.pocket.handle(json.dumps(request)))
        if save := answer["save"]:
            kept = self.stored.setdefault(save["id"], {"revision": None, "parts": []})
            assert kept["revision"] == save["base"]
            kept["parts"] = kept["parts"][: save["from"]] + save["parts"]
            kept.update(revision=save["revision"], card=save.get("card") or kept["card"])
        if answer["type"] == "json":
            answer["json"] = json.loads(answer["body"])
        return answer

    def ask(self, path, posted=None, **more):
        """About the evening in hand."""
        path, revision = f"sessions/{self.id}/{path}", self.stored.get(self.id, {}).get("revision")
        answer = self.send(path, posted, revision=revision, **more)
        if answer["status"] == 428:
            answer = self.send(path, posted, revision=revision, text=self.text, **more)
        return answer

    def start(self, players=PLAYERS, **fields):
        fields = {"id": f"evening{len(self.stored)}", "players": players} | fields
        answer = self.send("sessions/new/", fields)
        self.id = answer["json"].get("id")
        return answer

    def open(self, *, keep=False, **source):
        answer = self.send("open/", {"keep": 1} if keep else {}, **source)
        self.id = answer["json"].get("id")
        return answer

    def state(self):
        return self.ask("record/state/")["json"]["state"]

    def tap(self, line, **more):
        seq = more.pop("seq") if "seq" in more else self.state()["seq"]
        posted = {"seq": seq, "key": f"key{next(self._keys)}", "line": line} | more
        return self.ask("record/taps/", posted)

    def taps(self, *lines):
        for line in lines:
            answer = self.tap(line)
            assert answer["status"] == 201, answer["json"].get("error")

    def do(self, change):
        """Calls `change(evening)` as a page would, so that what it changes is stored."""

        def page(_request, evening, _path):
            change(evening)
            return Answer(204)

        with mock.patch("replays.pocket.routes.answer", page):
            return self.ask("", {})

    def pay(self, payer, payee, amount):
        self.do(lambda evening: evening.pay(payer, payee, Decimal(amount)))

    def pay_up(self):
        self.do(lambda evening: [evening.pay(*each) for each in settle(balances(evening))])

    def withdraw(self, index):
        self.do(lambda evening: evening.withdraw(index))

    def unpaid(self):
        figures = self.ask("card/")["json"]["figures"]
        return {name: owed for name, own in figures.items() if (owed := Decimal(own["balance"]))}

    def export(self):
        return self.ask("log.tln")["body"]
