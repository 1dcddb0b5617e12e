"""When `sltlib present` starts, holds and frees its kernels."""

import os
import re
from contextlib import ExitStack, contextmanager
from urllib.error import HTTPError
from urllib.request import urlopen

import nbformat
import psutil
import pytest
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

from tests.browser import chromium, serving, wait_until
from tests.launch.small_course import PATIENCE, has_ended, move, tab, times_ready, write_course

pytestmark = pytest.mark.slow

GRACE = 30  # in place of ten minutes
COMMAND = f"""
from sltlib.launch import command, present
present.GRACE = {GRACE}
command.main()
"""
ROOM = """
from sltlib.launch import command
from sltlib.launch.present import lesson_run, preheat
lesson_run.LONGEST_TURN = {}
preheat.Preheater._wanted = lambda _: []
command.main()
"""
ENDLESS = "import os, time; open(f'{os.getpid()}.pid', 'w'); time.sleep(1000)"
DOOM = """
import os, sys
if "ipykernel_launcher" in sys.orig_argv and os.path.exists("doom"):
    os._exit(1)
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return write_course(tmp_path_factory.mktemp("course"))


@pytest.fixture(scope="module")
def server(folder):
    with serving("present", "1", "--dir", folder, program=["-c", COMMAND]) as server:
        wait_until(lambda: times_ready(server.log, "02"))
        yield server


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


def test_a_preheated_kernel_is_used_once_and_lives_as_long_as_its_tab(server, browser):
    preheated = psutil.Process(server.process.pid).children(recursive=True)
    with tab(browser, server.url) as page:
        kernel = move(page)
        assert kernel in preheated

        # This page is fetched and never connects. By the time its kernel is culled, ours has been
        # idle for longer, and so has the one that waits for the next lesson.
        html = urlopen(server.url).read().decode()
        abandoned = psutil.Process(server.process.pid).children(recursive=True)
        assert page.evaluate("jupyterapp.widgetManager.kernel.id") not in html
        wait_until(lambda: any(map(has_ended, abandoned)))
        assert not any(map(has_ended, preheated))
        assert move(page) == kernel

        page.close()
        wait_until(lambda: has_ended(kernel), seconds=GRACE - 1)


def test_a_lost_kernel_says_so_and_a_reload_mends_it(server, browser):
    with tab(browser, server.url) as page:
        move(page).kill()
        expect(page.get_by_role("alert")).to_contain_text("lost its Python kernel")
        with page.expect_navigation():
            page.get_by_role("button", name="Reload").click()
        move(page)
        expect(page.get_by_role("alert")).to_be_hidden()


def test_a_kernel_that_dies_on_starting_is_tried_again_and_then_reported(tmp_path, browser):
    (tmp_path / "sitecustomize.py").write_text(DOOM, encoding="utf-8")
    (doom := tmp_path / "doom").touch()
    env = os.environ | {"PYTHONPATH": str(tmp_path)}
    with (
        serving("present", "1", "--dir", write_course(tmp_path), env=env) as server,
        tab(browser, server.url) as page,
    ):
        expect(page.get_by_role("alert")).to_contain_text("Python did not start")
        assert page.evaluate("performance.getEntriesByType('navigation')[0].type") == "reload"
        doom.unlink()
        wait_until(lambda: times_ready(server.log, "01"))  # or we might be given a doomed run
        page.get_by_role("button", name="Reload").click()
        move(page)


@pytest.mark.parametrize("script", [r"static/voila\.js", r"static/\d+\.voila\.js"])
def test_a_script_that_does_not_come_is_reported_and_a_reload_mends_it(server, browser, script):
    with browser.new_page() as page:
        page.set_default_timeout(PATIENCE)
        page.route(re.compile(script), lambda route: route.abort())
        page.goto(server.url)
        expect(page.get_by_role("alert")).to_contain_text("did not load")
        page.unroute_all()
        with page.expect_navigation():
            page.get_by_role("button", name="Reload").click()
        move(page)
        expect(page.get_by_role("alert")).to_be_hidden()


def test_a_viewer_cannot_run_code(server, browser, tmp_path):
    with tab(browser, server.url) as page:
        move(page)
        run = "code => { jupyterapp.widgetManager.kernel.requestExecute({ code }) }"
        page.evaluate(run, f"open({str(tmp_path / 'ran')!r}, 'w')")
        move(page)  # the kernel answers in order
    assert not (tmp_path / "ran").exists()


def test_preheating_takes_up_edits_and_waits_while_a_slider_moves(server, browser, folder):
    started, done, went_on = folder / "started", folder / "done", folder / "went on"
    slow = """
import os, time
open("started", "w")
while not os.path.exists("done"):
    time.sleep(0.05)
"""
    cells = [new_code_cell(slow), new_code_cell("open('went on', 'w'); print('The', 'edition')")]
    with tab(browser, server.url) as page:
        move(page)
        ready = times_ready(server.log, "02")
        nbformat.write(new_notebook(cells=cells), folder / "02 #second.ipynb")
        wait_until(started.exists)
        move(page)
        done.touch()
        for _ in range(20):
            move(page)
            page.wait_for_timeout(50)
        assert not went_on.exists()
        wait_until(lambda: times_ready(server.log, "02") > ready)
        page.get_by_role("link", name="Next lesson").click()
        expect(page.get_by_text("The edition")).to_be_visible()


@contextmanager
def room(folder, turn):
    """A server with one core and a lesson that never ends: gives its kernels, and a way in."""
    nbformat.write(new_notebook(cells=[new_code_cell(ENDLESS)]), folder / "a.ipynb")
    program = ["-X", "cpu_count=1", "-c", ROOM.format(turn)]
    with serving("present", "a", "--dir", folder, program=program) as server, ExitStack() as pages:

        def enter():
            page = pages.enter_context(urlopen(server.url, timeout=120))
            assert any(b"Starting the figures" in line for line in page)
            return page

        yield psutil.Process(server.process.pid).children, enter


def test_viewers_wait_for_a_core_with_the_top_of_the_page_in_view(tmp_path):
    with room(tmp_path, turn=3600) as (kernels, enter):
        first, impatient, last = enter(), enter(), enter()
        wait_until(lambda: any(tmp_path.glob("*.pid")))
        (kernel,) = kernels()
        impatient.close()
        first.close()
        assert any(b"kernelId" in line for line in last)
        wait_until(lambda: has_ended(kernel) and len(kernels()) == 1)


def test_a_slow_lesson_keeps_the_next_viewer_waiting_for_one_turn(tmp_path):
    with room(tmp_path, turn=1) as (kernels, enter):
        _, second = enter(), enter()
        assert any(b"kernelId" in line for line in second)
        assert len(kernels()) == 2


def test_a_lesson_that_never_ends_or_cannot_be_read_leaves_no_kernel(tmp_path):
    nbformat.write(new_notebook(cells=[new_code_cell(ENDLESS) for _ in "12"]), tmp_path / "a.ipynb")
    (tmp_path / "b.ipynb").write_text("{", encoding="utf-8")

    def next_kernel():
        file = wait_until(lambda: next(tmp_path.glob("*.pid"), None))
        process = psutil.Process(int(file.stem))
        file.unlink()
        return process

    with serving("present", "a", "--dir", tmp_path) as server:
        kernel = next_kernel()
        urlopen(server.url).close()  # the viewer gives up
        wait_until(lambda: has_ended(kernel))
        kernel = next_kernel()
        with pytest.raises(HTTPError) as refusal:
            urlopen(server.at("/voila/render/b.ipynb"))
        assert "Unreadable Notebook" in refusal.value.read().decode()
        wait_until(lambda: has_ended(kernel))  # the class has moved on from it
        viewer = urlopen(server.url)
        kernel = next_kernel()
    viewer.close()
    wait_until(lambda: has_ended(kernel))  # the server was stopped in the middle of the run
