"""A picture that was altered in place, frame after frame, looks like one painted anew."""

import json
from contextlib import contextmanager
from functools import partial
from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from sltlib.live._render.canvas import HEIGHT, WIDTH, Canvas, Layout
from sltlib.live._viewer import assets
from tests.browser import chromium, wait_until
from tests.engines import ENGINES
from tests.live.drawings import RECYCLED, worst_patch

pytestmark = pytest.mark.slow

PAINT = """
(async () => {
  const pause = (time) => new Promise((done) => setTimeout(done, time));
  const pictures = films.map(() => makePicture());
  document.body.append(...pictures.map(({ svg }) => svg));
  for (const k of location.search.slice(1)) {
    pictures.forEach(({ paint }, j) => paint(films[j][k], size));
    await pause(300);
  }
  document.title = "done";
})();
"""


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    """It paints the frames that its address lists, for each drawing."""
    films = [
        [Canvas(Layout()).draw(partial(drawing, k=k))[0]._asdict() for k in range(4)]
        for drawing in RECYCLED
    ]
    script = f"const [films, size] = {json.dumps([films, [WIDTH, HEIGHT]])};"
    path = tmp_path_factory.mktemp("pictures") / "page.html"
    style = "<style>svg { width: 330px; height: 120px; float: left }</style>"
    html = f"<meta charset=utf-8>{style}<body><script>{assets.script('picture')}{script}{PAINT}"
    path.write_text(f"{html}</script>", encoding="utf-8")
    return path.as_uri()


@contextmanager
def camera(engine):
    """A function from an address to a picture of the page, once that is done."""
    with ENGINES.get(engine, chromium)() as browser:
        if engine == "chromium":
            tab = browser.new_page()
            visit, title, shoot = tab.goto, tab.title, tab.screenshot
        else:
            visit, title, shoot = browser.get, lambda: browser.title, browser.get_screenshot_as_png

        def picture_of(url):
            visit(url)
            wait_until(lambda: title() == "done")
            return np.asarray(Image.open(BytesIO(shoot())).convert("RGB"), float)

        yield picture_of


@pytest.mark.parametrize("engine", ["chromium", *ENGINES])
def test_earlier_frames_leave_no_trace(page, engine):
    with camera(engine) as picture_of:
        new = {k: picture_of(f"{page}?{k}") for k in "013"}
        assert worst_patch(new["0"], new["1"]) > 100
        for frames in "01", "203", "3120":
            assert worst_patch(picture_of(f"{page}?{frames}"), new[frames[-1]]) < 35, frames
