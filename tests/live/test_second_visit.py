"""In JupyterLab, as cells are run and kernels come and go."""

import pytest
from playwright.sync_api import expect

from tests.browser import chromium, serving, wait_until
from tests.live.viewer_lesson import NAME, bring_to_life, figure_at, press, served, type_value

pytestmark = pytest.mark.slow


@pytest.fixture
def page():
    with chromium() as browser:
        yield browser.new_page(viewport={"width": 1280, "height": 3200})


def command(page, menu, name):
    page.get_by_role("menuitem", name=menu, exact=True).click()
    page.locator(f".lm-Menu [data-command='{name}']").click()


def run_last(page, source):
    editor = page.locator(".jp-CodeCell .cm-content").last
    editor.fill(source)
    editor.press("Control+Enter")


def save(page, path):
    page.locator(".slt-figure").get_by_role("slider").first.press("Control+s")
    wait_until(lambda: "slt-asleep" in path.read_text(encoding="utf-8"))


def expect_stills(page, live):
    stills = page.locator(".jp-RenderedImage img").filter(visible=True)
    expect(stills).to_have_count(0 if live else 3)
    expect(page.locator(".slt-asleep").filter(visible=True)).to_have_count(0 if live else 6)
    expect(page.locator(".slt-figure").filter(visible=True)).to_have_count(3 if live else 0)
    expect(page.get_by_text("model not found").filter(visible=True)).to_have_count(0)


def test_keys_on_a_control_leave_the_cells_alone_but_can_run_one(page, tmp_path):
    with served("lab", tmp_path) as (_, url):
        bring_to_life(page, url)
        cells = page.locator(".jp-CodeCell").count()
        for control in "[role=slider]", "[type=checkbox]", "select", ".slt-handle", ".slt-option":
            focused = page.locator(f".slt-awake {control}").first
            for key in "b", "x", "m", "ArrowDown":  # add a cell, cut it, make it text, leave it
                focused.press(key)
            expect(focused).to_be_focused(timeout=5000)
        assert page.locator(".jp-CodeCell").count() == cells

        figure, caption = figure_at(page, 0)
        figure.get_by_role("button", name="Many").press("Enter")
        expect(caption).to_contain_text("m=30 ")
        figure.get_by_role("slider").first.press("Shift+Enter")
        expect(caption).to_contain_text("m=10 ")


def test_cells_and_controls_see_each_other(page, tmp_path):
    with served("lab", tmp_path) as (_, url):
        bring_to_life(page, url)
        figure, caption = figure_at(page, 0)
        press(figure, "Many")
        expect(caption).to_contain_text("later: m=30 ")
        run_last(page, 'WORD = "newer"')
        expect(caption).to_contain_text("newer: m=30 ")
        press(figure, "Reset")
        assert "later" not in caption.inner_text()

        type_value(figure, "accuracy", "0.037")
        expect(caption).to_contain_text("eps=0.037 ")
        run_last(page, "print(waves); waves.set(m=7);")
        expect(page.locator(".jp-OutputArea").last).to_contain_text("m = 10, accuracy ε = 0.037")
        expect(caption).to_contain_text("m=7 eps=0.037 ")
        expect(figure.get_by_role("textbox", name="size m")).to_have_value("7")


def test_a_reload_stays_live_and_a_restart_says_how_to_go_on(page, tmp_path):
    with served("lab", tmp_path) as (_, url):
        bring_to_life(page, url)
        type_value(figure_at(page, 0)[0], "size m", "23")
        save(page, tmp_path / NAME)
        page.goto(url)
        expect_stills(page, live=True)
        figure, caption = figure_at(page, 0)
        expect(caption).to_contain_text("later: m=23 ")
        figure.get_by_role("slider").first.press("End")
        expect(caption).to_contain_text("m=40 ")

        command(page, "Kernel", "kernelmenu:restart")
        page.locator(".jp-Dialog .jp-mod-accept").click()
        expect(figure.get_by_role("status")).to_contain_text("Run All")
        expect(figure.locator(".slt-controls")).to_have_attribute("inert", "")
        page.goto(url)
        expect_stills(page, live=False)


def test_on_the_second_day_there_are_stills_until_run_all(page, tmp_path):
    with served("lab", tmp_path) as (_, url):
        bring_to_life(page, url)
        save(page, tmp_path / NAME)
    with serving("lab", tmp_path) as server:
        page.goto(server.at(f"/lab/tree/{NAME}"))
        expect(page.get_by_text("model not found")).to_have_count(6)
        expect_stills(page, live=False)
        expect(page.get_by_text("Lost?", exact=False).filter(visible=True).last).to_be_visible()
        bring_to_life(page)
        expect_stills(page, live=True)
