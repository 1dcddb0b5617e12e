"""Servers, the notebooks that they show, and the timing of a slider there."""

import argparse
import os
import re
import shutil
import sys
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil
from playwright.sync_api import TimeoutError

from sltlib.launch.address import LOOPBACK, free_port
from tests.benchmarks.peers import write_peers
from tests.browser import Server, chromium, run_all, running, serving, wait_until
from tests.course import LESSONS, cells, tagged

STOPWATCH = Path(__file__).with_name("stopwatch.js")
LOOK = 2  # seconds


class Drag(NamedTuple):
    """Frames a second."""

    pictures: float  # with another picture than the frame before
    stand_ins: float  # those of them that show a neighbouring stop
    repeats: float  # with the right picture for a new stop, which looks like the last


def parser_with_lessons(description):
    def lesson(number):
        (path,) = (path for path in LESSONS if path.name.startswith(number.zfill(2)))
        return path

    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("lessons", nargs="*", type=lesson, default=LESSONS, help="by number")
    return parser


def is_lab(server):
    return "/lab" in server.url


def figure_names(lesson, server):
    shown = [cell for cell in cells(lesson) if is_lab(server) or not tagged(cell, "lab-only")]
    code = "\n".join(cell.source for cell in shown if cell.cell_type == "code")
    return re.findall(r"^@explore\b.*?^def (\w+)", code, re.MULTILINE | re.DOTALL)


@contextmanager
def course():
    """A folder with the lessons and the peers' notebooks."""
    with tempfile.TemporaryDirectory() as temporary:
        shutil.copytree(LESSONS[0].parent, folder := Path(temporary, "course"))
        write_peers(folder)
        yield folder


def ours(front_end, folder):
    return serving(*{"voila": ["present", "--dir"], "lab": ["lab"]}[front_end], folder)


@contextmanager
def stock(front_end, folder):
    """voila or JupyterLab, with none of our settings."""
    lab = ["jupyterlab", "--allow-root", "--expose-app-in-browser"]
    lab += ["--LabApp.extension_manager=readonly"]  # any other would go online
    program = {"voila": ["voila"], "lab": lab}[front_end]
    port = free_port(LOOPBACK, 0, usual=0)
    command = [sys.executable, "-m", *program, folder, "--no-browser", f"--port={port}"]
    own = {f"JUPYTERLAB_{name}_DIR": f"{folder}-{name}" for name in ["SETTINGS", "WORKSPACES"]}
    with running(command, env=os.environ | own) as (process, log):
        address = wait_until(lambda: re.search(r"http://localhost\S+\n", log.read_text("utf-8")))
        yield Server(address[0].strip(), process, log)


def kernels(process):
    return [child for child in process.children(True) if "ipykernel_launcher" in child.cmdline()]


def largest_kernel(server):
    """In MB."""
    return max(k.memory_info().rss for k in kernels(psutil.Process(server.process.pid))) / 1e6


@contextmanager
def window():
    with chromium() as browser:
        context = browser.new_context(viewport={"width": 1280, "height": 900})
        context.set_default_timeout(120_000)
        context.add_init_script(path=STOPWATCH)
        yield context


@contextmanager
def opened(context, server, name, count, selector=".slt-picture"):
    """A page on which every cell has run and `count` pictures are up. Its kernel ends with it."""
    in_lab = is_lab(server)
    hide_figures(page := context.new_page())
    page.on("dialog", lambda dialog: dialog.accept())
    address = server.at(f"/{'lab/tree' if in_lab else 'voila/render'}/{name}.ipynb")
    may_hang = not in_lab and "interact" in name
    for patience in [20_000] * 3 * may_hang + [400_000]:
        page.goto(address + "&reset" * in_lab, wait_until="commit")
        if in_lab:
            run_all(page)
        with suppress(TimeoutError):  # `interact` sometimes hangs stock voila
            page.locator(selector).nth(count - 1).wait_for(state="attached", timeout=patience)
            break
    else:
        raise RuntimeError(f"{name} did not load")
    if in_lab:
        page.wait_for_function("!/\\[\\*\\]:/.test(document.body.textContent)", polling=200)
        page.wait_for_timeout(500)  # the end of Run All scrolls, and takes the focus
    yield page
    page.goto("about:blank")
    page.close()
    for session in context.request.get(server.at("/api/sessions")).json() if in_lab else []:
        if session["path"] == f"{name}.ipynb":
            context.request.delete(server.at(f"/api/sessions/{session['id']}"))


def hide_figures(page):
    """A figure draws ahead once it is in view, so each stays away until its look begins."""
    page.add_init_script("""
        document.adoptedStyleSheets = [new CSSStyleSheet()];
        document.adoptedStyleSheets[0].replaceSync(
            '.slt-figure:not([data-seen]), .Toastify { display: none !important }');
    """)


def look_at(box, seconds=LOOK):
    box.evaluate("box => { box.dataset.seen = ''; box.scrollIntoView({block: 'center'}) }")
    box.page.wait_for_timeout(1000 * seconds)


def drag(handle, seconds):
    handle.focus()
    return Drag(**handle.evaluate("(handle, seconds) => stopwatch.drag(handle, seconds)", seconds))


def step(handle, presses=5, pause=0):
    """The median milliseconds from an arrow key to its picture. None if no press changed it."""
    page, times, key = handle.page, [], "ArrowRight"
    element = handle.element_handle()
    element.focus()
    for k in range(presses):
        page.wait_for_timeout(pause + 17 * k / presses)  # so that presses fall all over a frame
        at_an_end = element.evaluate("""handle => {
            window.result = stopwatch.step(handle);
            const {ariaValueMin: low, ariaValueMax: high, ariaValueNow: now} = handle;
            return {[+low]: 'ArrowRight', [+high]: 'ArrowLeft'}[+now];
        }""")
        page.keyboard.press(key := at_an_end or key)
        times.append(page.evaluate("result"))
    return median(changed) if (changed := list(filter(None, times))) else None
