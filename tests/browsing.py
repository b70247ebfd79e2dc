"""A real browser, and the review page as a person uses it."""

import os
import shutil
from base64 import b64encode
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys

from support import command, eventually

_OFFLINE = [
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync", "--lang=en-US"),
    *("--disable-background-networking", "--disable-component-update", "--no-proxy-server"),
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]

_DROP = """const files = new DataTransfer();
    const bytes = Uint8Array.from(atob(arguments[1]), (one) => one.charCodeAt(0));
    files.items.add(new File([bytes], arguments[0]));
    dispatchEvent(new DragEvent("drop", { dataTransfer: files }));"""


@contextmanager
def chromium():
    if not (shutil.which("chromium") and shutil.which("chromedriver")):
        pytest.skip("Chromium and its driver are not installed")
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for argument in [*_OFFLINE, "--window-size=1400,900", *["--no-sandbox"] * (os.geteuid() == 0)]:
        options.add_argument(argument)
    with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as driver:
        yield driver


class Page:
    def __init__(self, browser):
        self.browser, self.run = browser, browser.execute_script

    def all(self, selector):
        return self.browser.find_elements("css selector", selector)

    def __getitem__(self, name):
        """By a selector, or by its label."""
        return eventually(lambda: self.all(name if name[0] in "#." else f'[aria-label="{name}"]'), 20)[0]

    def open(self, run, *more):
        assert command("review", run, "-o", "review.html", "--overwrite", *more).exit_code == 0
        self.browser.get(Path("review.html").absolute().as_uri())

    def type(self, label, *keys):
        self[label].send_keys(Keys.CONTROL, "a", Keys.NULL, *keys)

    def value(self, label):
        return self[label].get_property("value")

    def note(self, label):
        return self[f"#{self[label].get_attribute('aria-describedby')}"].get_property("textContent")

    @property
    def focused(self):
        return self.browser.switch_to.active_element

    def text(self, name):
        return self.run("return document.querySelector(arguments[0]).textContent", name)

    def shows(self, name, text):
        try:
            eventually(lambda: text in self.text(name), 20)
        except AssertionError:
            pytest.fail(f"{name} shows {self.text(name)!r}, not {text!r}")

    def settle(self):
        """Until the page believes that a person has seen the record."""
        eventually(lambda: self.run("return Boolean(current) && isSettled()"), 20)

    def press(self, name):
        self.settle()
        self[name].click()

    def keys(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()

    def listed(self):
        return self.run("return [...document.querySelectorAll('#list bdi')].map((one) => one.textContent)")

    def drop(self, name, content):
        self.run(_DROP, name, b64encode(content).decode())

    @contextmanager
    def other_tab(self, address):
        first = self.browser.current_window_handle
        self.browser.switch_to.new_window()
        try:
            self.browser.get(address)
            yield
        finally:
            self.browser.close()
            self.browser.switch_to.window(first)

    def _pointer_at(self, row, across, down=0):
        eventually(lambda: self["#picture"].get_property("naturalWidth"))
        box = self.run("return document.getElementById('sheet').getBoundingClientRect()")
        return box["x"] + across * box["width"], box["y"] + box["height"] * (29 + 20 * row) / 297 + down

    def drag(self, start, end):
        actions = ActionChains(self.browser, duration=20)
        pointer = actions.w3c_actions.pointer_action
        pointer.move_to_location(*start).pointer_down().move_to_location(*end).pointer_up()
        actions.perform()

    def drag_over(self, row):
        """The value in a row of the made bill."""
        self.drag(self._pointer_at(row, 0.45, -3), self._pointer_at(row, 0.8, 3))

    def click_on(self, row):
        self.drag(*[self._pointer_at(row, 0.51)] * 2)

    def download(self, name="corrections.jsonl"):
        (path := Path("downloads") / name).unlink(missing_ok=True)
        self["#download"].click()
        eventually(lambda: path.exists() and path.stat().st_size, 20)
        return path

    def merge_into(self, run):
        """Gives what the command says."""
        done = command("convert", run, "--corrections", self.download())
        assert done.exit_code == 0, done.stderr
        return done.stderr
