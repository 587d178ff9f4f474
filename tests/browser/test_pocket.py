"""What only the pocket app has: working with no host, its storage, its updates and its sharing."""

import json
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from replays.links import write_fragment
from tests.browser.pocket import PocketPhone, build, start_table, totals
from tests.browser.screens import PHONE, misfits

pytestmark = pytest.mark.slow

SAMPLES = sorted(Path(__file__).parents[1].glob("released/*/pocket.json"))
MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture
def phone(screens):
    return PocketPhone(screens.open(PHONE))


def another_tab(phone, address):
    other = PocketPhone(phone.tab.context.new_page())
    other.tab.goto(address)
    return other


def results(phone):
    [evening] = phone.stored()
    return [line for line in "".join(evening["parts"]).splitlines() if line.startswith("Result")]


def hand_in(laptop, *, file=None, link=None):
    laptop.goto("/import/")
    if file:
        laptop.locator("[name=file]").set_input_files(file)
    else:
        laptop.locator("[name=link]").fill(link)
    laptop.get_by_role("button", name="Preview").click()
    laptop.get_by_role("button", name="Import").click()
    return laptop.locator("#import")


def test_with_the_host_stopped_an_evening_is_played_reloaded_replayed_and_handed_in(
    phone, host, laptop, tmp_path
):
    phone.tab.goto(host.app)
    phone.installed()
    chrome = phone.tab.context.new_cdp_session(phone.tab)
    faults = chrome.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {fault["errorId"] for fault in faults} <= {"in-incognito"}
    host.stop()

    phone.start(host.app, ("Gấm", "Nhung", "Sương", "Uyển"), rules="southern")
    phone.press("Play by play")
    phone.play("3S 4D 5H", by="Gấm")
    phone.saved()
    phone.press("Result")
    phone.result("Gấm", "Nhung", "Sương")
    phone.tab.reload()
    phone.tap(phone["#game-1 button"])
    phone.link("Replay")
    phone["#last"].click()
    expect(phone["#table"]).to_contain_text("1st")
    phone.link("Score sheet")
    phone.link("Share or hand in")
    file = phone.download("#download", tmp_path)
    expect(hand_in(laptop, file=file)).to_contain_text("1 game was imported")

    phone.link("Score sheet")
    phone.link("Record")
    phone.result("Uyển", "Sương", "Nhung")
    phone.result("Nhung", "Gấm", "Uyển")
    expect(phone["#title"]).to_have_text("Game 4")
    phone.to_evening()
    on_the_phone = totals(phone).all_inner_texts()
    phone.link("Share or hand in")
    expect(phone["#copy-link"]).to_be_enabled()
    link = phone["#link"].input_value()
    expect(hand_in(laptop, link=link)).to_contain_text("2 games were imported")
    laptop.get_by_role("link", name="Open the session").click()
    expect(laptop.locator("#totals data")).to_have_text(on_the_phone)


def test_taps_made_before_the_engine_starts_outlast_a_killed_tab_and_two_tabs_lose_none(
    screens, host
):
    first = PocketPhone(screens.open(PHONE, service_workers="block")).start(host.app)
    first.result("An", "Bình", "Chi")
    first.tab.route("**/core.zip", lambda _never_answered: None)
    first.tab.goto("about:blank")
    first.tab.goto(host.app)
    expect(totals(first)).to_have_text(["+1", "+1", "+1", "−3"])
    first.press("Dũng", "Chi", "Bình")
    expect(first["#sync"]).to_have_text("1 waiting")
    second = another_tab(first, "about:blank")
    first.tab.close()

    second.tab.goto(host.app)
    third = another_tab(second, host.app)
    for each in (second, third):
        expect(each["#game-2"]).to_be_visible()
        each.saved()
    # Both judge a tap on the same stored evening, and only one of them can store its own.
    racing = """(line) => void (window.raced = frameElement.pocket.carry("state/")
      .then((answer) => answer.json())
      .then(({ state }) => new Promise((resolve) => {
        const body = new URLSearchParams({ seq: state.seq, key: line, line, game: 3 });
        const send = () => frameElement.pocket.carry("taps/", { method: "POST", body });
        new BroadcastChannel("go").onmessage = () => resolve(send());
        window.isReady = true;
      })).then(({ status }) => status))"""
    lines = {second: "Result Bình, An, Chi, Dũng", third: "Result Chi, An, Bình, Dũng"}
    for each, line in lines.items():
        each.page.evaluate(racing, line)
        each.tab.wait_for_function("frames[0].isReady")
    second.tab.evaluate("new BroadcastChannel('go').postMessage('')")
    statuses = {each.page.evaluate("window.raced"): line for each, line in lines.items()}
    assert set(statuses) == {201, 409}
    earlier = ["Result An, Bình, Chi, Dũng", "Result Dũng, Chi, Bình, An"]
    assert results(second) == [*earlier, statuses[201]]
    for each in lines:
        expect(each["#title"]).to_have_text("Game 4")


def test_a_full_phone_says_so_and_the_tap_goes_in_once_there_is_room(phone, host):
    phone.tab.add_init_script("""
      window.locks = [];
      navigator.wakeLock.request = async () => {
        const lock = { release: async () => ((lock.released = true), lock.onrelease()) };
        return locks.push(lock) && lock;
      };
      navigator.storage.persist = async () => !(window.askedToPersist = true);
      const { put } = IDBObjectStore.prototype;
      IDBObjectStore.prototype.put = function (record) {
        if (window.isFull) throw new DOMException("", "QuotaExceededError");
        return put.call(this, record);
      };""")
    phone.start(host.app)
    assert phone.tab.evaluate("askedToPersist && locks.length === 1 && !locks[0].released")
    phone.tab.evaluate("window.isFull = true")
    phone.press("An", "Bình", "Chi")
    expect(phone.notice("full")).to_contain_text("storage is full")
    expect(phone["#sync"]).to_have_text("1 waiting")
    assert results(phone) == []
    phone.tab.evaluate("window.isFull = false")
    phone.saved()
    expect(phone.notice("full")).to_be_hidden()
    assert results(phone) == ["Result An, Bình, Chi, Dũng"]
    phone.to_evening()
    phone.tab.wait_for_function("locks[0].released")


def test_a_browser_that_stores_nothing_says_so_and_can_still_play_and_save_a_copy(
    phone, host, tmp_path
):
    phone.tab.add_init_script("""
      for (const name of ["localStorage", "sessionStorage", "indexedDB"]) {
        const get = () => { throw new DOMException("", "SecurityError"); };
        Object.defineProperty(window, name, { get });
      }""")
    phone.start(host.app)
    phone.notice("refused").get_by_role("button").click()
    phone.result("An", "Bình", "Chi")
    phone.press("More")
    phone.link("End the evening")
    assert "Result An, Bình, Chi, Dũng" in phone.download("#save-copy", tmp_path).read_text("utf-8")


def test_a_browser_with_no_webassembly_is_told_in_its_language(screens, host):
    phone = PocketPhone(screens.open(PHONE, locale="vi-VN"))
    phone.tab.add_init_script("delete window.WebAssembly")
    phone.tab.goto(host.app)
    expect(phone.notice("unsupported")).to_contain_text("không chạy được ứng dụng")


def test_an_evening_is_listed_copied_deleted_and_opened_again(phone, host, tmp_path):
    phone.start(host.app, (MARKUP, "Bình", "Chi"), rules="southern", stake="2")
    with phone.recording(taps=2):
        phone.press(MARKUP, "Bình")
    phone.press("More")
    phone.link("End the evening")
    copy = phone.download("#save-copy", tmp_path)
    phone["#end"].click()
    expect(phone["#balances tbody tr"].first).to_contain_text(MARKUP)
    expect(phone["#evenings"]).not_to_contain_text("No copy saved")
    assert misfits(phone.page) == []
    balances = phone["#balances"].inner_text()

    phone.link("Start a table")
    expect(phone["[name=seat1]"]).to_have_value(MARKUP)
    expect(phone["[name=preset]:checked"]).to_have_value("southern")
    expect(phone["[name=stake]"]).to_have_value("2")
    phone["[name=seat3]"].fill("bình")
    phone[".dock button"].click()
    expect(phone["#problem"]).to_contain_text("ình")
    phone.tab.go_back()

    phone.link("Card night")
    phone.link("Delete")
    assert len(phone.stored()) == 1
    phone["#delete"].click()
    expect(phone["#first"]).to_be_visible()
    assert phone.stored() == []

    (tmp_path / "bad.tln").write_text(f"Seats An, Bình\nResult {MARKUP}, An\n", "utf-8")
    phone["#file"].set_input_files(tmp_path / "bad.tln")
    expect(phone["#problem"]).to_contain_text(MARKUP)
    for encoding in ("cp1252", "utf-16"):
        (tmp_path / "old.tln").write_text("Seats Vân, Tâm\nResult Vân, Tâm\n", encoding)
        phone["#file"].set_input_files(tmp_path / "old.tln")
        expect(phone["#players"]).to_contain_text("Tâm")
        phone.link("Evenings")
    phone["#file"].set_input_files(copy)
    with phone.page.expect_navigation():
        phone["#file"].wait_for(state="detached")
        phone["#keep"].click()
    expect(phone["#keep"]).to_be_hidden()
    phone.link("Evenings")
    expect(phone["#balances"]).to_have_text(balances, use_inner_text=True)

    phone["#file"].set_input_files(copy)
    expect(phone["#kept"]).to_contain_text("on this phone already")
    expect(phone["#keep"]).to_be_hidden()


def test_a_newer_link_brings_the_kept_evening_up_to_date(phone, host):
    text = '[Id "kitchen-1"]\nSeats An, Bình\nResult An, Bình\n'
    phone.tab.goto(f"{host.app}#{write_fragment(text)}")
    phone["#keep"].click()
    expect(phone.page.get_by_role("link", name="Delete")).to_be_visible()
    newer = text + "Game 2\nResult Bình, An\n"
    phone.tab.goto(f"{host.app}#{write_fragment(newer)}")
    expect(phone["#kept"]).to_contain_text("Games on this phone: 1. In this copy: 2.")
    phone["#take"].click()
    expect(phone.page.get_by_role("link", name="Delete")).to_be_visible()
    assert [each["card"]["games"] for each in phone.stored()] == [2]


def test_a_near_name_is_asked_about_and_a_mistyped_one_is_mended(phone, host):
    def play(first, second):
        with phone.recording(taps=1):
            phone.press(first)
        expect(phone["#players th"]).to_have_text([first, second])
        phone.tab.goto(f"{host.app}#/")

    phone.start(host.app, ("An", "Bình"))
    play("An", "Bình")
    for answer, seated in (("Bình", "Bình"), ("No, a new player", "Binh")):
        phone.link("Start a table")
        phone["#clear-seats"].click()
        phone["#past-players"].get_by_role("button", name="An").click()
        phone["[name=seat2]"].fill("Binh")
        phone[".dock button"].click()
        with phone.page.expect_navigation():
            phone["#did-you-mean"].get_by_role("button", name=answer).click()
        play("An", seated)
    expect(phone["#balances tbody strong"]).to_have_text(["An", "Bình", "Binh"])

    phone.link("Rename a player")
    phone["#old"].select_option("Binh")
    phone["#new"].fill("An")
    phone["#save"].click()
    expect(phone["#problem"]).to_contain_text("Binh and An are two players")
    phone["#new"].fill("bình")
    phone["#save"].click()
    phone["#join"].click()
    expect(phone["#balances tbody strong"]).to_have_text(["An", "Bình"])
    expect(phone["#balances tbody tr"].last).to_contain_text("−3")


def test_a_link_opens_read_only_and_a_damaged_one_says_so(phone, host):
    text = f'[Event "{MARKUP}"]\nSeats An, Bình\nAn: 3S\nResult An, Bình\n'
    link = f"{host.app}#{write_fragment(text)}"
    phone.tab.goto(link[:-9])
    expect(phone["#problem"]).to_contain_text("cut short")
    phone.tab.goto(link)
    expect(phone["h1"]).to_have_text(MARKUP)
    phone["#game-1"].click()
    for name in ("Record", "Correct", "Delete", "Seats"):
        expect(phone.page.get_by_role("link", name=name)).to_have_count(0)
    phone.link("Replay")
    phone.tab.reload()
    phone["#next"].click()
    expect(phone["#caption"]).to_contain_text("An")
    phone.tab.goto(f"{phone.tab.url.partition('games/')[0]}record/")
    expect(phone["#problem"]).to_contain_text("not on this phone")
    assert phone.stored() == []


def test_an_update_comes_whole_or_not_at_all_and_leaves_the_evenings_and_another_app(
    phone, host, club, screens, pocket_app
):
    screens.expect_errors("integrity", "SRI", "ERR_CONNECTION_REFUSED")
    ours = host.folder / "câu lạc bộ" / "app"
    shutil.copytree(pocket_app, ours.parent, dirs_exist_ok=True)
    phone.tab.goto(outer := host.app.removesuffix("app/"))
    phone.installed()
    phone.tab.goto(host.app)
    phone.installed()
    phone.link("Start a table")
    start_table(phone)
    phone.result("An", "Bình", "Chi")
    phone.tab.goto(f"{host.app}#/")

    assert "name and house rules of the club" in build(ours, club.server.data)
    [core] = ours.glob("app-*/core.zip")
    whole = core.read_bytes()
    core.write_bytes(whole[:1000])
    look_for_update = """async () => {
      const registration = await navigator.serviceWorker.getRegistration();
      const { installing: worker } = await registration.update();
      while (worker.state === "installing") await new Promise((go) => (worker.onstatechange = go));
      return worker.state;
    }"""
    assert phone.tab.evaluate(look_for_update) == "redundant"
    expect(phone["#update"]).to_be_hidden()
    core.write_bytes(whole)
    assert phone.tab.evaluate(look_for_update) == "installed"
    host.stop()
    expect(phone[".brand"]).to_have_text("Tiến Lên")
    phone.button("Update now").click()
    expect(phone[".brand"]).to_have_text("CLB Sài Gòn")
    phone.link("Go on recording")
    phone.result("Dũng", "Chi", "Bình")
    assert len(results(phone)) == 2
    assert len(phone.tab.evaluate("caches.keys()")) == 2

    phone.tab.goto(outer)
    expect(phone["#first"]).to_be_visible()


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda f: f.parent.name)
def test_what_a_release_stored_on_a_phone_opens_whole(sample, phone, host, screens):
    screens.expect_errors("favicon.ico")
    stored = json.loads(sample.read_text("utf-8"))
    phone.tab.goto(f"{host.app}tienlen-pocket.txt")
    phone.tab.evaluate(
        """async ({ version, evenings, local }) => {
          const prefix = `tienlen-pocket ${new URL(".", location).pathname} `;
          for (const [name, text] of Object.entries(local)) localStorage[prefix + name] = text;
          const opening = indexedDB.open(`${prefix}evenings`, version);
          opening.onupgradeneeded = () => {
            const store = opening.result.createObjectStore("evenings", { keyPath: "id" });
            for (const evening of evenings) store.put(evening);
          };
          await new Promise((resolve) => (opening.onsuccess = resolve));
          opening.result.close();
        }""",
        stored,
    )
    phone.tab.goto(host.app)
    phone.saved()
    expect(totals(phone)).to_have_text(stored["totals"])
    phone.tab.goto(f"{host.app}#/")
    expect(phone["#balances tbody tr"]).to_have_count(len(stored["totals"]))
