"""Share on a phone over plain HTTP, and exported pages opened from the disk and from a host."""

from unicodedata import normalize
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from tests.browser.club import EIGHT, HALL
from tests.browser.pocket import Host
from tests.browser.screens import PHONE, misfits
from tests.servers import PATIENCE_SECONDS, tienlen

pytestmark = pytest.mark.slow

NOTE_WORDS = """
  const { fillText } = CanvasRenderingContext2D.prototype;
  window.drawn = [];
  CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
    const box = this.measureText(text);
    const across = { left: x - box.actualBoundingBoxLeft, right: x + box.actualBoundingBoxRight };
    const down = { top: y - box.actualBoundingBoxAscent, bottom: y + box.actualBoundingBoxDescent };
    if (this.getTransform().isIdentity) drawn.push({ text, ...across, ...down });
    fillText.call(this, text, x, y);
  };
"""
SHARE_SHEET = """
  navigator.canShare = () => true;
  navigator.share = async ({ files }) => { window.sent = files.map((file) => file.type); };
"""
LONG = "Công Tằng Tôn Nữ Nguyễn Thị Ngọc Ẩn Ễ Ặ"


def open_share(club, screens, players, script, rules="southern"):
    table = club.table(f"Result {', '.join(players)}", players=players, rules=rules)
    table.sharing("share")
    page = screens.open(PHONE, base_url=club.url.replace("127.0.0.1", HALL))
    page.add_init_script(script)
    page.goto(f"{table.path}share/")
    expect(page.get_by_role("link", name="Save the picture")).to_be_visible()
    return page


def overlap(one, other):
    across = one["left"] < other["right"] and other["left"] < one["right"]
    return across and one["top"] < other["bottom"] and other["top"] < one["bottom"]


def test_over_plain_http_the_picture_has_every_name_whole_and_can_be_saved(club, screens):
    players = (normalize("NFD", LONG), *EIGHT[:3])
    page = open_share(club, screens, players, NOTE_WORDS)
    width, height = page.locator("#picture").evaluate("(p) => [p.naturalWidth, p.naturalHeight]")
    drawn = page.evaluate("drawn")
    assert width == 1080 < height
    assert all(name in " ".join(each["text"] for each in drawn) for name in (LONG, *EIGHT[:3]))
    assert all(0 < w["left"] < w["right"] < width and 0 < w["top"] < height for w in drawn)
    assert not [(a, b) for n, a in enumerate(drawn) for b in drawn[:n] if overlap(a, b)]
    assert misfits(page) == []
    expect(page.get_by_role("button", name="Send the picture")).to_be_hidden()
    with page.expect_download() as saving:
        page.get_by_role("link", name="Save the picture").tap()
    assert saving.value.path().read_bytes().startswith(b"\x89PNG")
    page.get_by_role("button", name="Copy the text").tap()
    expect(page.get_by_text("Copied.")).to_be_visible()


def test_leaders_who_are_level_have_a_line_each(club, screens):
    level = "Đặng Hữu Lễ", "Nguyễn Thị Mỹ Hưởng"
    page = open_share(club, screens, (*level, "An"), NOTE_WORDS, rules="classic")
    lines = [each["text"] for each in page.evaluate("drawn")]
    assert [lines.count(name) for name in level] == [2, 2]


def test_a_share_sheet_is_given_the_picture(club, screens):
    page = open_share(club, screens, EIGHT[:2], SHARE_SHEET)
    page.get_by_role("button", name="Send the picture").tap()
    assert page.evaluate("sent") == ["image/png"]


def test_an_exported_season_replays_its_games_with_no_server(club, laptop, screens, tmp_path):
    games = "An: 3S", "Bình: 4S", "Result An, Bình", "Game", "Result Bình, An"
    night = club.table(*games, players=("An", "Bình"))
    day = {"first_day": "1999-03-05", "last_day": "1999-03-05"}
    club.submit(f"{night.path}edit/", action="save", name="Thứ Sáu", date=day["first_day"])
    season = club.api("seasons/", name="Mùa Xuân", **day).json()
    laptop.goto(f"/seasons/{season['id']}/static-pages/")
    laptop.get_by_label("1 private event").check()
    laptop.get_by_role("button", name="Make the pages").click()
    with laptop.expect_download(timeout=PATIENCE_SECONDS * 1000) as saving:
        laptop.get_by_role("link", name="Download").click(timeout=PATIENCE_SECONDS * 1000)
    ZipFile(saving.value.path()).extractall(folder := tmp_path / "câu lạc bộ" / "1999")

    with Host(tmp_path) as host:
        for root in (folder.as_uri(), folder.as_uri().replace(tmp_path.as_uri(), host.url)):
            page, asked = screens.open(PHONE), []
            page.on("request", lambda request, asked=asked: asked.append(request.url))
            replay_the_night(page, root, night)
            assert [url for url in asked if not url.startswith((root, "data:"))] == []


def test_the_command_writes_the_zip_while_the_site_runs(club, tmp_path):
    season = club.api("seasons/", name="1998", first_day="1998-01-01", last_day="1998-12-31").json()
    file, data = tmp_path / "1998.zip", ("--data", club.server.data)
    missing = tienlen("pages", "season", 9999, file, *data)
    assert "There is no season 9999. The latest are:" in missing.stderr
    assert f"{season['id']}  1998" in missing.stderr
    assert tienlen("pages", "season", season["id"], file, "--language=vi", *data).returncode == 0
    assert b'<html lang="vi">' in ZipFile(file).read("index.html")
    assert "exists already" in tienlen("pages", "season", season["id"], file, *data).stderr


def replay_the_night(page, root, night):
    page.goto(f"{root}/pages/{night.path.strip('/').replace('/', '-')}.html")
    page.get_by_role("button", name="Game 1").tap()
    page.get_by_role("link", name="Replay").tap()
    page.get_by_role("button", name="Next play").tap()
    expect(page.locator(".pile").get_by_role("img", name="3♠")).to_be_visible()
    page.wait_for_url("**/*-games-1.html?at=1")
    page.get_by_role("button", name="Next game").tap()
    expect(page.get_by_role("heading", name="Game 2")).to_be_visible()
    expect(page.locator("#failure")).to_be_hidden()
    page.locator(".brand").tap()
    expect(page.get_by_role("heading", name="Mùa Xuân")).to_be_visible()
