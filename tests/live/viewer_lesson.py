"""A small lesson with one of everything that the viewer does, and ways to work it in a browser."""

from contextlib import contextmanager

from playwright.sync_api import expect

from tests.browser import run_all, serving
from tests.launch.scratch import code, text, write_lesson

expect.set_options(timeout=120_000)

NAME = "lesson.ipynb"
SETUP = """
import numpy as np
from sltlib.live import *
WORD = "first"
"""
QUESTIONS = r"""
predict("Is $m^2$ large?", {"Yes": "It is.", "No": "Look."}, answer="Yes", show=("waves", "Many"))
predict("Lost?", {"Aye": "So it is.", "Nay": "No."}, answer="Aye", show=("waves", "Renamed"))
predict_number("A third?", answer=1 / 3, why="It costs \\$5.")
"""
WAVES = """
@explore(
    m=slider("size m", 10, 1, 40).along("left.x"),
    eps=accuracy(0.1),
    grid=False,
    presets={"Many": {"m": 30}},
)
def waves(left, right, m, eps, grid, rng):
    left.axvline(m)
    left.set(xlim=(0, 41))
    right.plot(rng.random(m))
    return f"{WORD}: m={m} eps={eps} grid={grid} draw={rng.integers(1000)}."
"""
DOTS = """
@explore(k=(0, 9), points=movable_points("dots", [(0.2, 0.2), (0.8, 0.5)], on="ax"))
def dots(ax, points, k=1):
    if k == 9:
        print("at nine")
        raise ValueError("not <b>nine</b>")
    ax.scatter(*np.transpose(points))
    ax.set(xlim=(0, 1), ylim=(0, 1))
    return f"k={k} x={points[0][0]:.1f}"
"""
NOISE = """
@explore(n=(1, 9), table={f"<i>{n}</i> rows": np.ones(n) for n in range(2, 30)})
def noise(ax, n, table):
    ax.plot(np.random.rand(n + 1))
    ax.set(title=(name := f"draw{np.random.randint(10**9)}"))
    return f"rows={len(table)} n={n} {name}"
"""
CELLS = [SETUP, QUESTIONS, WAVES, DOTS, NOISE, 'WORD = "later"']


@contextmanager
def served(command, folder):
    """A server of `present` or `lab`, and the lesson's address on it."""
    write_lesson(folder / NAME, text("# A lesson"), *(code(cell.strip()) for cell in CELLS))
    with serving(*(["lab"] if command == "lab" else ["present", "--dir"]), folder) as server:
        yield server, server.at(f"/{'lab/tree' if command == 'lab' else 'voila/render'}/{NAME}")


def bring_to_life(page, url=None):
    page.set_default_timeout(120_000)
    if url:
        page.goto(url)
    if "/lab/" in page.url:
        run_all(page)
        expect(page.locator(".jp-InputPrompt").last).to_have_text(f"[{len(CELLS)}]:")
    expect(page.locator(".slt-figure")).to_have_count(3)


def figure_at(page, place):
    """The figure, scrolled into view, and its caption."""
    figure = page.locator(".slt-figure").nth(place)
    figure.evaluate("figure => figure.scrollIntoView({block: 'center'})")
    return figure, figure.locator(".slt-caption")


def press(figure, name):
    figure.get_by_role("button", name=name, exact=True).click()


def type_value(figure, label, typed):
    readout = figure.get_by_role("textbox", name=label)
    readout.fill(typed)
    readout.press("Enter")
    return readout
