"""How a lesson is cut into slides, and what a clicker does with them."""

import pytest
from playwright.sync_api import expect

from tests.browser import chromium, serving
from tests.launch.scratch import code, text, write_lesson
from tests.launch.small_course import tab

pytestmark = pytest.mark.slow

SLIDER = ".on-slide .slt-figure :is(.noUi-handle, input[type=range])"
FIGURE = """
@explore(n=slider("n", 1, 1, 9), presets={"Steep": {"n": 8}})
def NAME(ax, n):
    ax.plot([0, 1], [0, n])
    return f"NAME has slope {n:.0f}"
"""


def paragraphs(name, count):
    return "\n\n".join(f"{name} {i}. " + "Some words go here. " * 7 for i in range(count))


def slide_type(kind):
    return {"metadata": {"slideshow": {"slide_type": kind}}}


CELLS = [
    text("# 1. Slides\n\nA summary.\n\nIt costs \\$5 or \\$6."),
    code("from sltlib.live import explore, predict, predict_number, slider"),
    text("## Vote\n\n" + paragraphs("Material", 5)),
    code("predict('Which?', {'A': 'Because.', 'B': 'No.'}, answer='A', show=('first', 'Steep'))"),
    text("The giveaway.\n\nOn the left is a line.\n\nThis leads in."),
    code(FIGURE.replace("NAME", "first")),
    text("The right panel is steep.\n\nAn afterthought."),
    text("## Jump"),
    code(FIGURE.replace("NAME", "second")),
    text(f"## Folds\n\n<details><summary>Proof</summary>\n\n{paragraphs('Step', 9)}\n\n</details>"),
    text("## Marks\n\nUnmarked."),
    text("Forced apart.", **slide_type("slide")),
    text("For the speaker.", **slide_type("notes")),
    text("## Held together", **slide_type("fragment")),
    code("predict_number('How many?', answer=3, why='Three.')"),
    text("Held, but waiting.", **slide_type("fragment")),
]


@pytest.fixture(scope="module")
def lesson(tmp_path_factory):
    return write_lesson(tmp_path_factory.mktemp("course") / "a.ipynb", *CELLS)


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def page(lesson, browser):
    with (
        serving("present", "a", "--dir", lesson.parent) as server,
        tab(browser, server.url, viewport={"width": 1280, "height": 720}) as page,
    ):
        page.evaluate("Promise.all(loading)")
        page.keyboard.press("s")
        expect(page.locator("#stepper")).to_be_visible()
        yield page


def words(page, words):
    return page.locator("#lesson").get_by_text(words)


def turn_to(page, some_words):
    words(page, some_words).evaluate("element => goTo(element)")


def jump(page, section):
    page.keyboard.press("c")
    page.get_by_role("dialog").get_by_role("link", name=section).press("Enter")


def test_an_escaped_dollar_is_a_dollar(page):
    assert words(page, "It costs").text_content() == "It costs $5 or $6."


def test_a_question_keeps_its_material_and_a_press_reveals_before_the_text_does(page):
    turn_to(page, "Which?")
    expect(words(page, "Material 4")).to_be_in_viewport()
    expect(words(page, "Material 3")).to_be_in_viewport()
    expect(words(page, "Because.")).to_be_hidden()
    page.keyboard.press("PageDown")
    expect(words(page, "Because.")).to_be_in_viewport(ratio=1)
    expect(words(page, "The giveaway.")).to_be_hidden()
    page.keyboard.press("PageDown")
    expect(words(page, "The giveaway.")).to_be_in_viewport()


@pytest.mark.parametrize("about", ["On the left", "This leads in.", "The right panel"])
def test_text_about_a_figure_is_shown_with_it(page, about):
    turn_to(page, about)
    expect(words(page, about)).to_be_in_viewport(ratio=1)
    expect(page.locator(".slt-caption").first).to_be_in_viewport(ratio=1)
    expect(words(page, "An afterthought.")).to_be_hidden()


def test_slideshow_metadata_forces_and_forbids_breaks(page):
    turn_to(page, "Unmarked.")
    expect(words(page, "Forced apart.")).to_be_hidden()
    page.keyboard.press("PageDown")
    for shown in "Forced apart.", "Held together", "How many?":
        expect(words(page, shown)).to_be_in_viewport()
    for hidden in "For the speaker.", "Held, but waiting.":
        expect(words(page, hidden)).to_be_hidden()
    page.keyboard.press("PageDown")
    expect(words(page, "Three.")).to_be_visible()
    page.keyboard.press("PageDown")
    for shown in "How many?", "Held, but waiting.":
        expect(words(page, shown)).to_be_in_viewport()


def test_a_clicker_unfolds_a_proof_and_reads_it_to_its_end(page):
    turn_to(page, "Proof")
    expect(words(page, "Step 0")).to_be_hidden()
    page.keyboard.press("PageDown")
    expect(words(page, "Step 0")).to_be_in_viewport()
    expect(words(page, "Step 8")).not_to_be_in_viewport()
    page.keyboard.press("PageDown")
    expect(words(page, "Step 8")).to_be_in_viewport()


def test_keys_typed_in_a_field_turn_no_slide(page):
    turn_to(page, "How many?")
    before = page.locator("#stepper").inner_text()
    for key in "s", "Escape", "PageUp":
        page.locator(".on-slide .slt-question input").press(key)
        expect(page.locator("#stepper")).to_be_visible()
        assert page.locator("#stepper").inner_text() == before


def test_arrows_move_a_slider_after_a_jump_and_after_a_reload(page):
    for arrive in lambda: jump(page, "Jump"), page.reload:
        arrive()
        expect(page.locator(SLIDER)).to_be_focused()
        page.keyboard.press("ArrowRight")
        expect(page.locator(".on-slide .slt-caption")).to_have_text("second has slope 2")


def test_a_link_leads_to_a_figure_and_a_question_does_not(page):
    announce = """(figure, cause) => figure.dispatchEvent(
        new CustomEvent("slt-show", {bubbles: true, cancelable: true, detail: {cause}}))"""
    figure = page.locator(".slt-figure").first
    turn_to(page, "Unmarked.")
    page.evaluate("location.hash = '#figure=nothing'")
    assert figure.evaluate(announce, "question") is False
    expect(words(page, "Unmarked.")).to_be_visible()
    figure.evaluate(announce, "link")
    expect(figure).to_be_in_viewport()
    assert page.url.endswith("#figure=nothing")


def test_a_page_without_its_kernel_says_so_and_its_slides_still_turn(lesson, browser):
    with serving("present", "a", "--dir", lesson.parent) as server, browser.new_page() as page:
        page.goto(server.url)
        page.evaluate("setSlides(true)")
        expect(page.locator("#notice")).to_be_hidden()
        server.process.terminate()
        expect(page.locator("#notice")).to_be_visible()
        turn_to(page, "Which?")
        for _ in range(2):
            page.keyboard.press("PageDown")
        expect(words(page, "The giveaway.")).to_be_visible()
