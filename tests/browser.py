"""A running `sltlib` server and a real browser, for tests and benchmarks."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import sync_playwright


@dataclass
class Server:
    url: str  # as printed, with the token if there is one
    process: subprocess.Popen
    log: Path  # all that the server has printed

    def at(self, path):
        """The address of another page of this server, with the token."""
        return urlsplit(self.url)._replace(path=path).geturl()


def wait_until(condition, seconds=120):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"still false after {seconds} s: {condition}")
        time.sleep(0.05)
    return value


@contextmanager
def running(command, **options):
    """A process and the file that holds its output. The process is stopped on the way out."""
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "log")
        with log.open("wb") as output:
            process = subprocess.Popen(
                list(map(str, command)),
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                **options,
            )
        try:
            yield process, log
        finally:
            process.terminate()
            try:
                process.wait(60)
            finally:
                process.kill()


@contextmanager
def serving(*args, program=("-m", "sltlib"), **options):
    """Runs `python -m sltlib ARGS` on a free port. Options, such as `env`, go to Popen."""
    command = [sys.executable, *program, *args, "--no-browser", "--port", "0"]
    with running(command, **options) as (process, log):

        def address():
            printed = log.read_text(encoding="utf-8", errors="replace")
            assert process.poll() is None, f"the server stopped:\n{printed}"
            return re.search(r"^ +(http://\S+)\n", printed, re.MULTILINE)

        yield Server(wait_until(address)[1], process, log)


@contextmanager
def chromium():
    """A Playwright browser. Without Chromium the test is skipped, or in CI it fails."""
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no chromium on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path)
        try:
            yield browser
        finally:
            browser.close()


def run_all(page):
    """Run All in JupyterLab, once its kernel is ready."""
    # The toolbar's indicator says "idle" before there is a kernel.
    page.locator("#jp-main-statusbar", has_text="| Idle").wait_for(timeout=120_000)
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator(".lm-Menu [data-command='runmenu:run-all']").click()
