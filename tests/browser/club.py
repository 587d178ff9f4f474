"""Sets tables up and reads them back over HTTP, so that a test drives only its own screens."""

import re
from decimal import Decimal
from functools import cached_property
from uuid import uuid4

from playwright.sync_api import expect

HALL = "hall.test"
"""The server as a phone reaches it. Unlike 127.0.0.1, this is not a secure context."""
FOUR = ("An", "Bình", "Chi", "Dũng")
EIGHT = (
    "Nguyễn Thị Phương Thảo",
    "Nguyễn Thị Phương Trang",
    "Trần Hoàng Minh Nghĩa",
    "Lê Nguyễn Quỳnh Hương",
    "Phạm Đức Trường Giang",
    "Huỳnh Ngọc Bảo Khuyên",
    "Võ Thị Thanh Nguyệt",
    "Đặng Quốc Khánh Tường",
)


def claim(page, server):
    """Makes the first organiser through the one-time link."""
    page.goto(server.claim_link)
    page.fill("[name=club]", "CLB Sài Gòn")
    page.fill("[name=username]", "lan")
    for field in ("password1", "password2"):
        page.fill(f"[name={field}]", "ba-bich-13")
    page.get_by_role("button", name="Create my account").click()
    expect(page.get_by_role("button", name="Sign out")).to_be_visible()


def shown_totals(page):
    """The totals on a session's page."""
    cells = zip(page.locator("#players th").all(), page.locator("#totals data").all(), strict=True)
    return {name.get_attribute("title"): Decimal(n.get_attribute("value")) for name, n in cells}


class Club:
    def __init__(self, server, organiser):
        self.server, self.url = server, server.url
        self.signed_in = organiser.storage_state()
        self._http = organiser.request
        self._bearer = {"Authorization": f"Bearer {server.token()}"}

    def table(self, *lines, rules="classic", players=FOUR):
        """A new session, with these lines recorded."""
        made = self.api("sessions/", rules=rules, players=list(players)).json()
        table = Table(self, made["id"])
        table.record(*lines)
        return table

    def api(self, path, **data):
        method = "POST" if data else "GET"
        options = {"method": method, "headers": self._bearer, "data": data or None}
        response = self._http.fetch(f"/api/v1/{path}", **options)
        assert response.ok, response.text()
        return response

    def submit(self, path, **fields):
        """Posts a form as the organiser, and returns the page that follows."""
        [token] = {c["value"] for c in self.signed_in["cookies"] if c["name"].startswith("csrf")}
        response = self._http.post(path, form=fields, headers={"X-CSRFToken": token})
        assert response.ok, response.text()
        return response.text()


class Table:
    def __init__(self, club, pk):
        self._club = club
        self.path = f"/sessions/{pk}/"
        self._api = f"sessions/{pk}/"

    @cached_property
    def link(self):
        """What the table's QR code holds."""
        address = re.search(r'id="table-link" href="([^"]+)"', self.sharing("link"))[1]
        return address.replace("127.0.0.1", HALL)

    def sharing(self, action):
        return self._club.submit(f"{self.path}sharing/", action=action)

    def record(self, *lines):
        seq = self.report()["seq"]
        for line in lines:
            sent = self._club.api(f"{self._api}events/", seq=seq, key=uuid4().hex, line=line)
            seq = sent.json()["seq"]

    def report(self):
        return self._club.api(self._api).json()

    def lines(self):
        """What happened at the table: the stored log without its tags, seats and game numbers."""
        log = self._club.api(f"{self._api}log.tln").text()
        return [line for line in log.splitlines() if not re.match(r"$|\[|Game\b|Seats ", line)]
