"""The pocket app under a thumb, and a file host for it."""

import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

from tests.browser.club import FOUR
from tests.browser.phone import Phone
from tests.servers import tienlen


def build(folder, data=None):
    data = data or Path(folder).with_name("no club")
    # The first one fetches Pyodide.
    built = tienlen("pocket", folder, "--data", data, timeout=600)
    assert built.returncode == 0, built.stderr
    return built.stdout


class _Files(SimpleHTTPRequestHandler):
    def end_headers(self):
        # So that what works with the host stopped owes nothing to the browser's own cache.
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, *_):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, *_):
        """A page that is closed hangs up in mid-file."""


class Host:
    """Serves a folder on loopback. It can be stopped and started again at the same address."""

    def __init__(self, folder):
        self.folder, self._port, self._server = Path(folder), 0, None

    def __enter__(self):
        handler = partial(_Files, directory=self.folder)
        self._server = _Server(("127.0.0.1", self._port), handler)
        self._port = self._server.server_port
        self.url = f"http://127.0.0.1:{self._port}"
        Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        if self._server:
            self._server.shutdown()
            self._server.server_close()
            self._server = None


class Screen:
    """The app's frame, standing in for the page that the site would show."""

    def __init__(self, tab):
        self.tab, self._frame = tab, tab.frame_locator("#screen")

    def __getattr__(self, name):
        is_query = name == "locator" or name.startswith("get_by")
        return getattr(self._frame if is_query else self.tab, name)

    def evaluate(self, script, *args):
        return self.tab.wait_for_selector("#screen").content_frame().evaluate(script, *args)

    @contextmanager
    def expect_navigation(self):
        before = self.tab.wait_for_selector("#screen")
        yield
        self.tab.wait_for_function("(frame) => !frame.isConnected", arg=before)


class PocketPhone(Phone):
    def __init__(self, tab, **options):
        super().__init__(tab, **options)
        self.tab, self.page = tab, Screen(tab)

    def _touch(self, spot, after=1):
        # Touches from before a frame was made would all be given its first moment.
        if after >= 1:
            self._clock = max(self._clock, time.time() - after)
        super()._touch(spot, after)

    def notice(self, name):
        return self.tab.locator(f"[data-notice={name}]:visible")

    def link(self, name):
        follow_link(self, name)

    def result(self, *first_three):
        with self.recording(taps=3):
            self.press(*first_three)

    def to_evening(self):
        """From the recorder."""
        self.link("The evening’s page")

    def stored(self):
        """The records in the app's database."""
        return self.tab.evaluate(f"async () => (await {_module('evenings')}).allEvenings()")

    def start(self, app, players=FOUR, **choices):
        self.tab.goto(app)
        self["a#start"].click()
        start_table(self, players, **choices)
        return self

    def download(self, button, folder):
        with self.tab.expect_download() as started:
            self[button].click()
        started.value.save_as(file := folder / started.value.suggested_filename)
        return file

    def installed(self):
        """On the first screen, waits until the app needs no network."""
        self["#offline [data-state=kept]"].wait_for()


def _module(name):
    return f"import(new URL(`${{document.body.dataset.pages}}static/pocket/{name}.js`, location))"


def follow_link(phone, name):
    with phone.page.expect_navigation():
        phone.page.get_by_role("link", name=name).first.click()


def totals(phone):
    return phone["#totals data"]


def start_table(phone, players=FOUR, rules=None, stake=None):
    """Fills in the start form, which both homes share."""
    for seat, name in enumerate(players, 1):
        phone[f"[name=seat{seat}]"].fill(name)
    if rules:
        phone[f'[name=preset][value="{rules}"]'].check()
    if stake:
        phone["[name=stake]"].fill(stake)
    with phone.page.expect_navigation():
        phone[".dock button"].click()
    if "/record/" not in phone.page.url:  # The site shows the session's page first.
        follow_link(phone, "Record")
    phone["#finishers button"].first.wait_for(state="attached")
    phone.saved()
