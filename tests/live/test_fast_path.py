"""The fast path shows what a full matplotlib redraw does."""

import warnings
from base64 import b64encode
from functools import partial
from io import BytesIO

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from PIL import Image

from sltlib.live._render.canvas import HEIGHT, WIDTH, Canvas, Layout
from sltlib.live._render.panel import Panel
from tests.browser import chromium
from tests.live.drawings import DRAWINGS, RECYCLED, worst_patch

plt.switch_backend("agg")
FRAMES = [0, 0, 1, 0, 2, 2, 1, 3, 2, 3, 0]
each_drawing = pytest.mark.parametrize("drawing", DRAWINGS, ids=lambda f: f.__name__)


@pytest.fixture(scope="module")
def pixels():
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 2 * WIDTH, "height": 2 * HEIGHT})

        def of(html):
            css = "body{margin:0} body>*{position:absolute; width:100%; height:100%}"
            page.set_content(f"<style>{css}</style><body>{html}")
            return np.asarray(Image.open(BytesIO(page.screenshot())).convert("RGB"), float)

        yield of


def full_redraw(drawing, k):
    """By pyplot, on ordinary axes in the same place."""
    figure = plt.figure(figsize=(WIDTH / 72, HEIGHT / 72), dpi=72)
    left, bottom, right, top = Layout().blank_figure().axes[0].get_position().extents
    figure.subplots_adjust(left, bottom, right, top)
    with warnings.catch_warnings(action="ignore"):  # that it has no window to show
        drawing(figure.add_subplot(), k)
    figure.savefig(file := BytesIO(), format="svg", dpi=144)
    plt.close(figure)
    return f'<img src="data:image/svg+xml;base64,{b64encode(file.getvalue()).decode()}">'


@pytest.mark.slow
@each_drawing
def test_pixels_match_a_full_redraw(drawing, pixels):
    canvas = Canvas(Layout())
    expected = [pixels(full_redraw(drawing, k)) for k in range(4)]
    assert min(worst_patch(expected[k - 1], expected[k]) for k in range(4)) > 100
    for k in FRAMES:
        picture, _ = canvas.draw(partial(drawing, k=k))
        svg = f'<svg viewBox="0 {-HEIGHT} {WIDTH} {HEIGHT}"><g transform="scale(1 -1)">'
        svg += "".join(picture.pieces).replace("@", "id")
        assert worst_patch(pixels(svg), expected[k]) < 50, k


@each_drawing
def test_recycled_panels_give_the_very_same_svg_as_new_ones(drawing):
    worn = Canvas(Layout())
    for k in np.random.default_rng(0).integers(4, size=14):
        new = Canvas(Layout())
        new.recycles = worn.recycles
        assert worn.draw(partial(drawing, k=k))[0] == new.draw(partial(drawing, k=k))[0], k
    assert worn.recycles == (drawing in RECYCLED)


@pytest.mark.parametrize(
    "draw",
    [
        lambda ax: ax.bar([1, 2, 5], [3, -2, np.nan], bottom=[1, 0, 0]),
        lambda ax: ax.bar([1, 90], [3, 0], width=[1, 0]),
        lambda ax: ax.barh(["a", "b"], [3, 4]),
        lambda ax: ax.hist([1, 1, 2, 9], bins=8, log=True),
        lambda ax: ax.add_patch(Rectangle((1, 1), 2, 3, angle=30)),
        lambda ax: ax.axvspan(4, 7),
    ],
)
def test_bars_set_the_limits_that_they_set_on_plain_axes(draw):
    ours, plain = Layout().blank_figure(Panel).axes[0], Figure().add_subplot()
    for ax in ours, plain:
        draw(ax)
        ax.autoscale()
    assert ours.axis() == pytest.approx(plain.axis())


def test_the_view_grows_to_hold_a_label_that_sticks_out():
    picture, _ = Canvas(Layout()).draw(lambda ax: ax.barh(["a rather long name"], [1]))
    assert picture.box[0] < -20 and picture.box[1:] == (0, WIDTH, HEIGHT)


def test_a_change_of_style_reaches_the_ticks():
    canvas = Canvas(Layout())
    before = canvas.draw(lambda ax: ax.plot([1, 2]))
    with plt.rc_context({"xtick.labelsize": 30}):
        assert canvas.draw(lambda ax: ax.plot([1, 2])) != before


def test_a_figure_of_its_own_is_explained_and_pyplot_keeps_what_it_had():
    users_own = plt.figure()
    with pytest.raises(ValueError, match="figure of its own"):
        Canvas(Layout()).draw(lambda ax: plt.subplots())
    assert plt.get_fignums() == [users_own.number] and not users_own.axes
    plt.close(users_own)
