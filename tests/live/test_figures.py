import json
from functools import cache, partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sltlib import live
from sltlib.live import (
    choice,
    explore,
    log_slider,
    movable_points,
    predict,
    readable,
    sample_size,
    slider,
)
from sltlib.live._viewer import frames
from sltlib.live._viewer.stills import gallery
from sltlib.live.explore import figures
from sltlib.live.questions import questions
from sltlib.live.review import problems


@pytest.fixture
def walk():
    @explore(m=sample_size(10), side=choice("side", ["<up>", "down"]), presets={"Odd": {"m": 91}})
    def walk(ax, m, side, rng):
        ax.plot(steps := rng.random(m))
        return f"{m} steps {side} from {steps[0]:.4f}; {1 / (m - 5):.1f}"

    return walk


def test_log_sliders_stop_at_round_values_and_reach_a_trillion():
    assert live.class_size().values[:12] == (*range(1, 11), 11, 12)
    assert live.class_size().values[-2:] == (9 * 10**11, 10**12)
    assert {0.05, 0.01, 0.001} <= set(live.confidence().values)
    assert all(len(repr(x)) <= 5 for x in live.accuracy().values)
    assert slider("x", 0.3, 0, 1, 0.1).values == tuple(k / 10 for k in range(11))


@given(st.floats(-50, 50), st.floats(0.01, 100), st.floats(0, 1))
def test_a_slider_holds_its_ends_and_its_default(low, width, share):
    control = slider("x", value := low + share * width, low, low + width)
    assert control.values == tuple(sorted(set(control.values)))
    assert (control.values[0], control.values[-1]) == (low, low + width) and value in control.values


@pytest.mark.parametrize(
    ("number", "text"),
    [(2500, "2,500"), (0.05, "0.05"), (-0.0, "0"), (10**12, "10¹²"), (-2.5e-7, "−2.5×10⁻⁷")],
)
def test_readable(number, text):
    assert readable(number) == text


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: slider("x", 5, 0, 1), "from 0 to 1"),
        (lambda: slider("x", np.nan, 0, 1), "from 0 to 1"),
        (lambda: slider("x", 0, 1, 0), "low below high"),
        (lambda: slider("x", 0, 0, 1, 1e-9), "at most 2,001 stops"),
        (lambda: log_slider("x", 1, 0, 10), "between"),
        (lambda: choice("x", "ab", "c"), "one of"),
        (lambda: explore(n=sample_size())(lambda ax, m: ""), "no parameter"),
        (lambda: explore(m=sample_size())(lambda m: ""), "1 to 4 axes"),
        (lambda: explore(presets={"p": {"k": 1}})(lambda ax: ""), "no control k"),
        (lambda: explore()(np.sin), "must be a function"),
        (lambda: explore(height=5)(lambda ax: ""), "from 120"),
        (lambda: sample_size().along("ax"), "ax.x"),
        (lambda: explore(m=sample_size().along("top.x"))(lambda ax, m: ""), "no panel top"),
        (lambda: movable_points("p", [1, 2, 3], on="ax"), "pairs"),
    ],
)
def test_bad_definitions_name_their_cause(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()


def test_only_new_sample_draws_again_and_reset_returns(walk):
    first = walk.caption
    assert walk.set(m=50).caption.split()[4] == first.split()[4]
    walk.new_sample()
    assert walk.caption.split()[4] != first.split()[4]
    walk.reset()
    assert walk.caption == first


@pytest.mark.parametrize(
    ("control", "ends", "kind"),
    [
        (slider("m", 10, 1, 1e4), (1, 10, 20, 10_000), int),
        (slider("m", np.int64(3), np.int64(1), np.int64(9)), (1, 2, 3, 9), int),
        (sample_size(10, high=1e4), (1, 2, 3, 10_000), int),
        (log_slider("m", 2, np.int64(1), np.int64(50)), (1, 2, 3, 50), int),
        (slider("x", 0, 0, 1.0), (0, 0.01, 0.02, 1), float),
    ],
)
def test_whole_numbers_may_be_written_in_other_ways(control, ends, kind):
    assert (*control.values[:3], control.values[-1]) == ends
    assert {type(value) for value in control.values} == {kind}


@pytest.mark.parametrize("kind", [float, np.float32])
def test_ends_from_data_leave_the_stops_round(kind):
    low, high = kind(-0.91377), kind(0.1)
    assert slider("cut", high, low, high).values == (-0.91377, *(np.arange(-91, 11) / 100))
    assert slider("cut", low, low, high, 0.5).values == (-0.91377, -0.41377, 0.08623, 0.1)


@pytest.mark.parametrize("wrap", [lambda f: partial(f, top=6), cache, np.errstate(all="raise")])
def test_a_wrapped_function_keeps_its_name_and_its_errors_their_line(wrap):
    def share(ax, m, top=6, **style):
        return str(top // m)

    figure = explore(m=(0, 4))(wrap(share))
    assert (figure.name, figure.caption, figure.panel_names) == ("share", "3", ["ax"])
    with pytest.raises(ZeroDivisionError) as raised:
        figure.set(m=0).draw()
    assert frames.explain(raised.value, figure).endswith("return str(top // m))")


def test_a_control_may_be_called_height():
    figure = explore(height=slider("height", 3, 1, 5))(lambda ax, height: str(height))
    assert figure.caption == "3"


def test_grips_say_where_each_stop_is_drawn():
    @explore(
        m=log_slider("m", 10, 1, 100, "1").along("left.x"),
        t=slider("t", 0, 0, 2).along("right", lambda t, m: (t, m)),
        points=movable_points("points", np.array([[1, 5]]), on="right"),
    )
    def dragged(left, right, m, t, points):
        left.set(xscale="log", xlim=(1, 100))
        right.set(xlim=(0, 2), ylim=(0, 20))

    m, t, points = json.loads(frames.draw(dragged, frames.key_of(dragged, dragged.values, 0)).grips)
    assert m["x"] == pytest.approx(np.linspace(m["box"][0], m["box"][2], 3))
    left, bottom, right, top = t["box"]
    assert t["x"] == pytest.approx(np.linspace(left, right, 3))
    assert t["y"] == pytest.approx([(bottom + top) / 2] * 3)
    assert points["points"] == [pytest.approx([(left + right) / 2, (3 * bottom + top) / 4])]
    assert points["grids"][0][:3] == [0, 0.01, 0.02]


@given(st.sampled_from(log_slider("n", 1, 1, 10**40).values), st.floats(0, 1), st.booleans())
def test_a_key_gives_back_the_setting_exactly(n, x, flag):
    figure = explore(n=log_slider("n", 1, 1, 10**40), x=(0, 1.0), flag=False)(
        lambda ax, n, x, flag: ""
    )
    values = {"n": n, "x": x, "flag": flag}
    assert repr(frames.read_key(figure, frames.key_of(figure, values, 3))) == repr(
        (values, 3, False)
    )


@pytest.mark.parametrize(("name", "mark"), [("svg", b"<svg"), ("pdf", b"%PDF"), ("png", b"PNG")])
def test_saving(walk, tmp_path, name, mark):
    walk.save(tmp_path / f"walk.{name}")
    assert mark in (tmp_path / f"walk.{name}").read_bytes()[:300]


def test_the_gallery_has_the_default_and_each_preset(walk):
    html = gallery(walk)["text/html"]
    assert html.count("<img") == 2 and "91 steps" in html and "<up>" not in html
    assert walk.values == walk.defaults


def test_review_names_a_broken_end_and_a_missing_preset(monkeypatch):
    for registry in figures, questions:
        for name in list(registry):
            monkeypatch.delitem(registry, name)

    @explore(m=slider("m", 3, 0, 5), presets={"Four": {"m": 4}})
    def share(ax, m):
        return str(1 / m)

    predict("A?", {"Yes": ""}, answer="Yes", show=(share, "Four"))
    predict("B?", {"Yes": ""}, answer="Yes", show=("share", "Five"))
    predict("C?", {"Yes": ""}, answer="Yes", show=("shore", "Four"))
    end, preset, name = (cause for _, cause in problems())
    assert "share(m=0) raises ZeroDivisionError" in end and "1 / m" in end
    assert "'Five'" in preset and "'shore'" in name
