"""The viewer under both commands, in Chromium."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser import chromium
from tests.live.viewer_lesson import bring_to_life, figure_at, press, served, type_value

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module", params=["present", "lab"])
def page(request, tmp_path_factory):
    with (
        served(request.param, tmp_path_factory.mktemp("course")) as (_, url),
        chromium() as browser,
    ):
        page = browser.new_context(viewport={"width": 1280, "height": 720}).new_page()
        bring_to_life(page, url)
        yield page


@pytest.fixture
def waves(page):
    figure, caption = figure_at(page, 0)
    press(figure, "Reset")
    expect(caption).to_contain_text("later: m=10 eps=0.1 grid=False")
    return figure, caption


@pytest.fixture
def presented(page):
    if "/lab/" in page.url:
        pytest.skip("only a presented lesson has links and a phone layout")
    return page


def test_a_slider_moves_the_picture_and_not_the_page(waves):
    figure, _ = waves
    picture, slider = figure.locator(".slt-screen"), figure.get_by_role("slider", name="size m")
    before, size = picture.screenshot(), figure.bounding_box()["height"]
    slider.press("End")
    expect(figure.get_by_role("img", name="m=40 ")).to_be_visible()
    expect(slider).to_have_attribute("aria-valuetext", "40")
    assert picture.screenshot() != before and figure.bounding_box()["height"] == size


def test_a_burst_of_moves_across_a_preset_ends_with_all_agreed(waves):
    figure, caption = waves
    figure.evaluate("""figure => {
        const [m, eps] = figure.querySelectorAll('[role=slider]');
        const press = (handle, key) => handle.dispatchEvent(new KeyboardEvent('keydown', {key}));
        figure.querySelector('.slt-preset').click();
        for (let k = 0; k < 7; k++) [press(m, 'ArrowRight'), press(eps, 'ArrowLeft')];
    }""")
    expect(caption).to_contain_text("m=37 eps=0.045 ")
    expect(figure.get_by_role("textbox", name="size m")).to_have_value("37")


def test_frames_drawn_ahead_show_before_the_kernel_can_answer(waves):
    figure, _ = waves
    step = """figure => {
        const handle = figure.querySelector('[role=slider]');
        handle.dispatchEvent(new KeyboardEvent('keydown', {key: 'ArrowRight'}));
        const m = figure.querySelector('.slt-readout').value;
        return figure.querySelector('.slt-caption').textContent.includes(`m=${m} `);
    }"""
    figure.page.wait_for_function(step, arg=figure.element_handle(), polling=1000, timeout=25_000)


def test_a_slider_in_hand_has_the_kernel_to_itself(page, waves):
    """All that is asked for after a step lies near it, and other figures ask for nothing new."""
    figure, _ = waves
    figure.get_by_role("slider").first.focus()
    page.wait_for_timeout(1000)
    asked = figure.evaluate("""figure => {
        const [{send}, asked] = [WebSocket.prototype, []];
        WebSocket.prototype.send = function (data) {
            asked.push(typeof data === 'string' ? data : new TextDecoder().decode(data));
            send.call(this, data);
        };
        const handle = figure.querySelector('[role=slider]');
        handle.dispatchEvent(new KeyboardEvent('keydown', {key: 'End'}));
        return new Promise(done => setTimeout(() => {
            WebSocket.prototype.send = send;
            done(asked);
        }, 400));
    }""")
    lists = [json.loads(it) for it in re.findall(r'"want":(\[.*?\]),"isNewPage"', "".join(asked))]
    settings = [json.loads(key)[2] for keys in lists for key in keys]
    own = {tuple(values) for values in settings if len(values) == 3}
    assert (40, 0.1, 0) in own and own <= {(m, 0.1, 0) for m in (10, 30, 37, 38, 39, 40)}
    assert all(len(keys) == 1 for keys in lists if keys and len(json.loads(keys[0])[2]) != 3)


def test_taking_hold_of_a_slider_does_not_restyle_the_page(page, waves):
    cursor = "getComputedStyle(document.body).cursor"
    before = page.evaluate(cursor)
    waves[0].get_by_role("slider").first.hover()
    page.mouse.down()
    held = page.evaluate(cursor)
    page.mouse.up()
    assert held == before


def test_a_typed_value_need_not_be_a_stop_but_must_be_in_range(waves):
    figure, caption = waves
    type_value(figure, "accuracy", "3,7 %")
    expect(caption).to_contain_text("eps=0.037 ")
    readout = type_value(figure, "accuracy", "7")
    expect(figure.get_by_role("status")).to_contain_text("from 0.01 to 0.5")
    expect(readout).to_have_value("0.037")


def test_a_checkbox_and_a_new_sample(waves):
    figure, caption = waves
    figure.get_by_role("checkbox").check()
    expect(caption).to_contain_text("grid=True")
    before = caption.inner_text()
    press(figure, "New sample")
    expect(caption).not_to_have_text(before)


def test_play_sweeps_to_the_end(waves):
    figure, caption = waves
    press(figure, "Play size m")
    expect(caption).to_contain_text("m=40 ")
    expect(figure.locator(".slt-play").first).to_have_attribute("aria-pressed", "false")


def test_a_drag_in_the_picture_lands_where_the_axis_says(page, waves):
    figure, caption = waves
    rail = figure.locator(".slt-rail").bounding_box()
    page.mouse.move(rail["x"] + 5, y := rail["y"] + 50)
    page.mouse.down()
    page.mouse.move(rail["x"] + rail["width"] * 33 / 41, y, steps=5)
    page.mouse.up()
    expect(caption).to_contain_text("m=33 ")
    expect(figure.get_by_role("slider", name="size m")).to_have_attribute("aria-valuetext", "33")


def test_points_move_by_hand_and_by_key(page):
    figure, caption = figure_at(page, 1)
    first, second = figure.get_by_role("application").all()
    first.drag_to(second, force=True)
    expect(caption).to_contain_text("x=0.8")
    for _ in range(60):
        first.press("ArrowLeft")
    expect(caption).to_contain_text("x=0.0")


def test_a_long_choice_is_a_menu_that_follows_the_keys_and_reset(page):
    figure, caption = figure_at(page, 2)
    menu = figure.get_by_role("combobox", name="table")
    menu.select_option("<i>7</i> rows")
    expect(caption).to_contain_text("rows=7 ")
    menu.press("ArrowDown")
    expect(caption).to_contain_text("rows=8 ")
    press(figure, "Reset")
    expect(menu).to_have_value("<i>2</i> rows")


def test_an_error_shows_only_where_it_is_chosen_and_as_text(page):
    figure, caption = figure_at(page, 1)
    type_value(figure, "k", "8")
    expect(caption).to_contain_text("k=8")
    page.wait_for_timeout(1500)  # time to draw its neighbour ahead
    expect(page.locator(".jp-OutputArea-output", has_text="nine")).to_have_count(0)
    figure.get_by_role("slider").press("End")
    expect(caption).to_contain_text("ValueError: not <b>nine</b>")
    figure.get_by_role("slider").press("Home")
    expect(caption).to_contain_text("k=0")


def saved(figure, format):
    press(figure, "Save")
    with figure.page.expect_download() as download:
        press(figure, format)
    return download.value.suggested_filename, download.value.path().read_bytes()


def test_save_names_the_setting(waves):
    figure, _ = waves
    press(figure, "Many")
    name, content = saved(figure, "PDF")
    assert re.fullmatch(r"waves_m=30_.*\.pdf", name) and content.startswith(b"%PDF")


def test_save_gives_the_picture_on_the_screen_though_it_cannot_be_drawn_again(page):
    figure, caption = figure_at(page, 2)
    figure.get_by_role("slider").press("End")
    expect(caption).to_contain_text("n=9")
    page.wait_for_timeout(1500)
    _, content = saved(figure, "SVG")
    assert caption.inner_text() in content.decode()


def test_a_right_answer_restores_setting_and_sample_and_shows_the_figure(page, waves):
    figure, caption = waves
    press(figure, "Many")
    expect(caption).to_contain_text("m=30 ")
    expected = caption.inner_text()
    press(figure, "Reset")
    press(figure, "New sample")
    question = page.locator(".slt-question").first
    expect(question.locator("math")).to_have_count(1)
    press(question, "Yes")
    expect(question).to_contain_text("now shows “Many”")
    expect(caption).to_have_text(expected)
    expect(figure.locator(".slt-screen")).to_be_in_viewport(ratio=0.95)


def test_feedback_does_not_depend_on_the_figure(page):
    question = page.locator(".slt-question").nth(1)
    press(question, "Aye")
    expect(question).to_contain_text("✓")
    expect(question).to_contain_text("“Renamed”")
    expect(question).not_to_contain_text("now shows")


def test_what_reveal_shows_is_accepted(page):
    question = page.locator(".slt-question").nth(2)
    press(question, "Reveal")
    expect(question).to_contain_text("0.3333It costs $5.")
    type_value(question, "Your guess", "0.3333")
    expect(question).to_contain_text("✓")


def test_a_link_opens_the_figure_at_its_setting_and_sample(presented, waves):
    figure, caption = waves
    press(figure, "New sample")
    type_value(figure, "accuracy", "0.037")
    expect(caption).to_contain_text("eps=0.037")
    press(figure, "Copy link")
    with presented.context.new_page() as other:
        other.goto(figure.get_by_role("textbox", name="Link").input_value())
        expect(other.locator(".slt-caption").first).to_have_text(caption.inner_text())
        expect(other.locator(".slt-screen").first).to_be_in_viewport()


def test_a_page_too_slow_for_anywidget_still_responds(presented):
    with presented.context.new_page() as page:
        page.add_init_script("AbortSignal.timeout = AbortSignal.timeout.bind(AbortSignal, 0)")
        with page.expect_event("pageerror", lambda e: "anywidget" in e.message, timeout=120_000):
            bring_to_life(page, presented.url)
        press(page.locator(".slt-question").first, "Yes")
        expect(page.locator(".slt-caption").first).to_contain_text("m=30 ")


def test_on_a_phone_panels_stack_and_a_finger_drags_without_scrolling(presented):
    phone = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
    with presented.context.browser.new_context(**phone) as context:
        page = context.new_page()
        bring_to_life(page, presented.url)
        figure, caption = figure_at(page, 0)
        expect(figure.locator(".slt-picture")).to_have_attribute("viewBox", re.compile(" 384 504$"))
        assert figure.locator(".slt-picture").bounding_box()["width"] >= 360
        targets = figure.locator("button, [role=slider], .slt-readout, label").filter(visible=True)
        boxes = [target.bounding_box() for target in targets.all()]
        assert min(min(box["width"], box["height"]) for box in boxes) >= 44

        handle, scrolled = (
            figure.get_by_role("slider").first.bounding_box(),
            page.evaluate("scrollY"),
        )
        touch, x, y = context.new_cdp_session(page), handle["x"] + 22, handle["y"] + 22
        for k, kind in enumerate(["touchStart", *["touchMove"] * 10, "touchEnd"]):
            points = [{"x": x + 28 * k, "y": y - 30 * k}] if kind != "touchEnd" else []
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        expect(caption).to_contain_text("m=40 ")
        assert page.evaluate("scrollY") == scrolled
