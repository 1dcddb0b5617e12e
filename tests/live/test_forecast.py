"""What a viewer asks for, and what it does while it waits. Its source here is a mock."""

import json

import pytest

from sltlib.live import explore, slider
from sltlib.live._viewer import assets, frames
from tests.browser import chromium

pytestmark = pytest.mark.slow

VIEWER = """([spec, held]) => {
    window.asked = [];
    const source = {
        track: (control, onMove) => (window.slide = onMove, {node: element('div'), show() {}}),
        choose() {},
        want: keys => asked.push(keys.map(key => settingOf(key).values[0])),
    };
    const root = document.body.appendChild(element('div'));
    const key = m => keyOf({stacked: 0, seed: 0, values: [m]});
    const frame = m => ({key: key(m), caption: `${m}`, pieces: [0], grips: 1, box: [0, 0, 9, 9]});
    const batch = {pieces: ['<path d="M0 0"/>', '[]'], frames: held.map(frame)};
    showFigure(root, spec, source, key(0)).receive(batch);
}"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def holding(browser):
    """A page whose clock we turn, with a slider from 0 to 200 and frames for some of its stops."""

    def open_page(held):
        page = browser.new_page()
        page.clock.install(time=0)
        page.add_script_tag(content=assets.script(*assets.FIGURE))
        spec = frames.describe(explore(m=slider("m", 0, 0, 200))(lambda ax, m: None))
        page.evaluate(VIEWER, [json.loads(json.dumps(spec)), list(held)])
        page.wait_for_function("asked.length")
        page.clock.pause_at(1000)
        return page

    return open_page


def drag(page, stops):
    """The last request of a hand that makes a move every 20 ms."""
    for stop in stops:
        page.evaluate("stop => slide(stop)", stop)
        page.clock.run_for(20)
    return page.evaluate("asked.at(-1)")


def test_a_drag_asks_for_the_stops_that_it_will_cross_and_that_no_frame_stands_in_for(holding):
    in_view, *ahead = drag(holding([0, 81]), [4, 8, 12, 16])
    assert in_view == 0
    assert ahead == [m for m in range(ahead[0], ahead[-1] + 1, 4) if m != 80]
    assert 16 + 4 * 5 < ahead[0] < 80 < ahead[-1] and ahead[0] % 4 == 0


def test_a_drag_is_expected_to_turn_at_the_end(holding):
    _, *ahead = drag(holding([0]), [175, 180, 185, 190])
    assert ahead[0] < 190 and ahead == list(range(ahead[0], ahead[-1] - 1, -5))


def test_a_hand_that_goes_to_and_fro_is_expected_to_stay_there_until_it_leaves(holding):
    page, to_and_fro = holding([0]), [*range(50, 60), *range(60, 50, -1)]
    assert set(drag(page, to_and_fro * 2)[1:]) == set(range(50, 61))
    assert min(drag(page, range(52, 80))[1:]) > 70


def test_a_drag_over_frames_that_are_held_asks_once_so_that_drawing_stops(holding):
    page = holding(range(0, 201, 2))
    before = page.evaluate("asked.length")
    assert len(drag(page, range(4, 200, 4))) == 1
    assert page.evaluate("asked.length") == before + 2  # the other is for attending to the slider


def test_a_slider_that_nobody_attends_to_gets_its_next_stop_and_then_coarse_ones(holding):
    assert holding([0]).evaluate("asked.at(-1)")[:4] == [0, 1, 200, 100]


def test_at_rest_the_neighbours_come_first_even_if_held_and_then_every_other_stop(holding):
    page = holding([0, 15, 17, 100])
    drag(page, [4, 8, 12, 16])
    page.clock.run_for(200)
    asked = page.evaluate("asked.at(-1)")
    assert asked[:5] == [16, 17, 15, 18, 14]
    assert sorted(asked) == [m for m in range(201) if m not in (0, 100)]


@pytest.mark.parametrize(("held", "finishes"), [(range(0, 201, 10), True), ([0], False)])
def test_play_keeps_time_only_while_the_picture_follows(holding, held, finishes):
    page = holding(held)
    page.locator(".slt-play").dispatch_event("click")
    page.clock.run_for(4200)
    assert (page.locator(".slt-readout").input_value() == "200") == finishes
    assert page.locator(".slt-waiting").count() == (not finishes)


def test_a_picture_that_flows_is_not_dimmed_though_every_frame_stands_in(holding):
    page = holding(range(0, 201, 4))
    drag(page, range(1, 200, 4))
    assert page.locator(".slt-caption").text_content() == "196"
    assert not page.locator(".slt-waiting").count()
