"""What the tests share: the example notebooks, servers on loopback, and a browser."""

import contextlib
import os
import pathlib
import shutil
import socket
import subprocess
import time

from playwright.sync_api import expect, sync_playwright

REPO = pathlib.Path(__file__).resolve().parents[2]
NOTEBOOKS = REPO / "examples" / "notebooks"
PATIENCE = 120  # seconds; only a failing test waits this long


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as s:
        return s.getsockname()[1]


def wait_until(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited in vain until {what}")
        time.sleep(0.1)


@contextlib.contextmanager
def server(argv, port, folder):
    """Runs a server until the block ends, and prints its log if the block fails."""
    log = pathlib.Path(folder, "server.log")
    with log.open("w") as out:
        process = subprocess.Popen(argv, cwd=folder, stdin=subprocess.DEVNULL, stdout=out, stderr=out)

    def listening():
        if process.poll() is not None:
            raise RuntimeError(f"{argv[0]} ended with status {process.returncode}")
        with socket.socket() as s:
            return s.connect_ex(("127.0.0.1", port)) == 0

    try:
        wait_until(listening, f"{argv[0]} listens")
        yield
    except BaseException:
        print(log.read_text()[-5000:])
        raise
    finally:
        process.terminate()
        process.wait(PATIENCE)


@contextlib.contextmanager
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not path:
        raise RuntimeError("the browser tests need chromium on PATH")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as p:
        # No name resolves, so a page can load nothing but what the test serves.
        browser = p.chromium.launch(executable_path=path, args=["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"])
        with contextlib.closing(browser):
            yield browser


class Notebook:
    """A notebook in JupyterLab, worked with the keyboard and the menus."""

    def __init__(self, browser):
        self.page = browser.new_context(viewport={"width": 1280, "height": 1000}).new_page()
        self.page.set_default_timeout(PATIENCE * 1000)
        self.cells = self.page.locator(".jp-Notebook .jp-CodeCell")

    def await_kernel(self):
        expect(self.page.get_by_text("Go (puzzlelab) | Idle")).to_be_visible()

    def menu(self, title, item):
        self.page.get_by_role("menuitem", name=title, exact=True).click()
        self.page.locator(".lm-Menu-itemLabel").get_by_text(item, exact=True).click()

    def new_cell(self, code):
        """Types code into a new cell below the current one, and returns the cell."""
        self.page.get_by_title("Insert a cell below").first.click()
        active = self.page.locator(".jp-Notebook .jp-CodeCell.jp-mod-active")
        expect(active.locator(".cm-content")).to_have_text("")
        active.locator(".cm-content").click()
        self.page.keyboard.insert_text(code)
        return active

    def run(self, code):
        """Starts code in a new cell, and returns its output area."""
        cell = self.new_cell(code)
        self.page.keyboard.press("Control+Enter")
        return cell.locator(".jp-OutputArea")

    def screenshot(self, name):
        if folder := os.environ.get("PUZZLELAB_SCREENSHOTS"):
            self.page.screenshot(path=pathlib.Path(folder, name + ".png"))
