"""Firefox, and WebKit, which is Safari's engine, as Debian builds them. Playwright drives only builds of its own."""

import json
import os
import shutil
import subprocess
import time
from contextlib import contextmanager

from marionette_driver.errors import MarionetteException
from marionette_driver.marionette import Marionette
from selenium import webdriver
from selenium.common.exceptions import WebDriverException

from tests.support.layout import FIND_FAULTS
from tests.support.server import free_port, wait_for_port

PATIENCE_SECONDS = 60
PHONE_WINDOW = {"width": 360, "height": 800}
"""Neither browser goes under about 450 px, so `check` uses a frame."""
_FIREFOX_PREFERENCES = {
    "network.dns.disabled": True,  # With no name to look up, it reaches only the tests' own server.
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "fission.autostart": False,
    "ui.prefersReducedMotion": 1,
}
_WEBKIT_SETTINGS = {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1", "GSETTINGS_BACKEND": "memory"}
_FIND = """
const [selector, words] = arguments;
if (document.readyState !== "complete") return null;
if (!window.errors) addEventListener("error", (event) => errors.push(event.message));
window.errors ??= [];
const fits = (element) => element.getClientRects().length && element.textContent.includes(words);
return [...document.querySelectorAll(selector)].find(fits);
"""
# A key between two presses tells gesture.js that they are not one double tap.
_REACH_FOR = """
arguments[0].scrollIntoView({ block: "center" });
dispatchEvent(new KeyboardEvent("keydown", { key: "Shift" }));
"""
_COPY_INTO_FRAME = """
const frame = Object.assign(document.createElement("iframe"), { id: "narrow", width: 320, height: 568 });
frame.sandbox = "allow-same-origin";
frame.style.cssText = "position: fixed; top: 0; left: 0; z-index: 99; border: 0";
frame.onload = () => frame.classList.add("loaded");
frame.srcdoc = "<!doctype html>" + document.documentElement.outerHTML;
document.body.append(frame);
"""
_INSPECT_FRAME = f"""
const findFaults = {FIND_FAULTS};
const faults = findFaults(arguments[0].contentDocument, false);
arguments[0].remove();
return [...errors, ...faults];
"""


class Window:
    """What a journey does in either browser. Each step waits for its element, however long the page takes."""

    def __init__(self, client):
        self.client = client
        client.set_window_rect(**PHONE_WINDOW)

    def see(self, selector, words=""):
        """The first such element that is displayed and has those words."""
        return self._patiently(lambda: self.run(_FIND, selector, words), f"{selector} with {words!r}")

    def press(self, selector, words=""):
        self._use(selector, words, lambda element: element.click())

    def type(self, selector, keys):
        self._use(selector, "", lambda element: element.send_keys(keys))

    def check(self):
        """No script has failed, and the page as it stands would fit a 320 px phone."""
        self.see("main")
        self.run(_COPY_INTO_FRAME)
        faults = self.run(_INSPECT_FRAME, self.see("#narrow.loaded"))
        assert not faults, "\n".join(faults)

    def _use(self, selector, words, act):
        def attempt():
            if element := self.run(_FIND, selector, words):
                self.run(_REACH_FOR, element)
                act(element)
            return element

        self._patiently(attempt, f"{selector} with {words!r}")

    def _patiently(self, attempt, wanted):
        deadline = time.monotonic() + PATIENCE_SECONDS
        refusal = None
        while time.monotonic() < deadline:
            try:
                if found := attempt():
                    return found
            except (MarionetteException, WebDriverException) as error:  # The page was loading, or being redrawn.
                refusal = error
            time.sleep(0.05)
        raise AssertionError(f"No {wanted} in: {self.run('return document.body.innerText')}") from refusal


class Firefox(Window):
    def visit(self, url):
        self.client.navigate(url)

    def go_back(self):
        self.client.go_back()

    def run(self, script, *arguments):
        return self.client.execute_script(script, arguments, sandbox=None)


class WebKit(Window):
    def visit(self, url):
        self.client.get(url)

    def go_back(self):
        self.client.back()

    def run(self, script, *arguments):
        return self.client.execute_script(script, *arguments)


@contextmanager
def firefox(folder):
    port = free_port()
    preferences = _FIREFOX_PREFERENCES | {"marionette.port": port}
    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in preferences.items())
    (folder / "user.js").write_text("".join(lines), encoding="utf-8")
    command = ["firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", folder]
    with _running(command, env=os.environ | {"HOME": str(folder)}) as process:
        wait_for_port(port, process, 2 * PATIENCE_SECONDS)
        client = Marionette(port=port)
        client.start_session()
        yield Firefox(client)
        client.delete_session()


@contextmanager
def webkit(folder):
    """Its own small browser, which fetches nothing by itself, and has no headless mode."""
    with _virtual_display() as display:
        environment = os.environ | _WEBKIT_SETTINGS | {"DISPLAY": display, "HOME": str(folder)}
        driver = shutil.which("WebKitWebDriver")
        service = webdriver.WebKitGTKService(driver, env=environment, log_output=str(folder / "webkit.log"))
        with webdriver.WebKitGTK(options=webdriver.WebKitGTKOptions(), service=service) as client:
            yield WebKit(client)


@contextmanager
def _virtual_display():
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1000x24"]
    with _running(command, stdout=subprocess.PIPE, text=True) as xvfb:
        yield f":{xvfb.stdout.readline().strip()}"


@contextmanager
def _running(command, **options):
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


BROWSERS = {"firefox": firefox, "webkit": webkit}
