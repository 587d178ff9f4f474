"""Three browsers behind the same few calls. Playwright drives only its own Firefox and WebKit."""

import json
import os
import socket
import subprocess
import tempfile
from base64 import b64decode
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.chromium import ARGUMENTS, find_chromium
from tests.browser.screens import PHONE
from tests.servers import PATIENCE_SECONDS, free_port, wait_until

_ELEMENT = "element-6066-11e4-a52e-4f735466cecf"


@contextmanager
def _listening(command, port, env=None):
    def answers():
        assert process.poll() is None, f"{command[0]} ended."
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen(command, env=os.environ | (env or {})) as process:
        try:
            wait_until(answers, command[0])
            yield
        finally:
            process.terminate()


class Chromium:
    def __init__(self, page):
        self.version = page.context.browser.version
        self.goto, self.read, self.click = page.goto, page.evaluate, page.tap
        self.picture = page.screenshot


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=ARGUMENTS)
        yield Chromium(browser.new_page(**PHONE))


class Firefox:
    """Speaks Marionette, since Debian has no geckodriver: a length, a colon, and JSON."""

    def __init__(self, stream):
        self._stream = stream
        self._receive()
        self.version = self._call("NewSession")["capabilities"]["browserVersion"]
        self._call("SetWindowRect", width=500, height=800)

    def goto(self, url):
        self._call("Navigate", url=url)

    def read(self, expression):
        return self._call("ExecuteScript", script=f"return {expression}", args=[])["value"]

    def click(self, selector):
        found = self._call("FindElement", using="css selector", value=selector)
        self._call("ElementClick", id=found["value"][_ELEMENT])

    def picture(self):
        return b64decode(self._call("TakeScreenshot", full=False)["value"])

    def _call(self, name, **values):
        message = json.dumps([0, 0, f"WebDriver:{name}", values]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        *_, error, result = self._receive()
        assert not error, error
        return result

    def _receive(self):
        length = 0
        while (digit := self._stream.read(1)) != b":":
            length = 10 * length + int(digit)
        return json.loads(self._stream.read(length))


@contextmanager
def firefox():
    port = free_port()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        settings = {"marionette.port": port, "network.proxy.type": 0}
        lines = (f'user_pref("{name}", {value});\n' for name, value in settings.items())
        Path(profile, "user.js").write_text("".join(lines))
        command = ["firefox-esr", "--headless", "--marionette", "--profile", profile]
        with (
            _listening(command, port),
            socket.create_connection(("127.0.0.1", port), PATIENCE_SECONDS) as link,
        ):
            yield Firefox(link.makefile("rwb"))


class WebKit:
    def __init__(self, port):
        self._port, self._session = port, "/session"
        made = self._call("POST", "", capabilities={})
        self._session += f"/{made['sessionId']}"
        self.version = made["capabilities"]["browserVersion"]

    def goto(self, url):
        self._call("POST", "/url", url=url)

    def read(self, expression):
        return self._call("POST", "/execute/sync", script=f"return {expression}", args=[])

    def click(self, selector):
        found = self._call("POST", "/element", using="css selector", value=selector)
        self._call("POST", f"/element/{found[_ELEMENT]}/click")

    def picture(self):
        return b64decode(self._call("GET", "/screenshot"))

    def close(self):
        self._call("DELETE", "")

    def _call(self, method, path, **values):
        with closing(HTTPConnection("127.0.0.1", self._port, timeout=PATIENCE_SECONDS)) as link:
            body = json.dumps(values) if method == "POST" else None
            link.request(method, self._session + path, body)
            response = link.getresponse()
            answer = json.load(response)["value"]
        assert response.status == 200, answer
        return answer


@contextmanager
def webkit():
    port = free_port()
    with _listening(["WebKitWebDriver", f"--port={port}"], port), closing(WebKit(port)) as browser:
        yield browser


BROWSERS = {"chromium": chromium, "firefox": firefox, "webkit": webkit}
