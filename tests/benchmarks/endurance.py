"""Random moves in stock JupyterLab, with cells run in between. Any fault is printed, and fails."""

import base64
import json
import random
import sys
from itertools import count
from pathlib import Path

from tests.benchmarks.pages import (
    course,
    figure_names,
    largest_kernel,
    look_at,
    opened,
    parser_with_lessons,
    stock,
    window,
)

MONKEY = Path(__file__).with_name("monkey.js")
BURST = 50  # moves on one figure, after which it must come to agree with the kernel
MOST_MEGABYTES, MOST_GROWTH = 300, 1.2

# Each cell that we run changes every caption, so a frame from before it gives itself away.
IN_THE_KERNEL = """
import base64 as _base64, copy as _copy, functools as _functools, gc as _gc, json as _json
from sltlib.live._render.canvas import Canvas as _Canvas
from sltlib.live._viewer import frames as _frames
from sltlib.live.explore import figures as _figures

def _stamped(function):
    def stamped(**arguments):
        return f"{function(**arguments)} #{_edition}"
    return function if hasattr(function, "__wrapped__") else _functools.wraps(function)(stamped)

def _truth(name):
    figure = _copy.copy(_figures[name])
    figure.canvases = [_Canvas(canvas.layout) for canvas in figure.canvases]
    caption, pieces, *_ = _frames.draw(figure, _frames.key_of(figure, figure.values, figure.seed))
    figure.canvases = figure.canvas = None
    _gc.collect()  # or our own canvases would pile up, and count against the kernel
    sliders = {n: c for n, c in figure.controls.items() if c.slides}
    choices = {n: c for n, c in figure.controls.items() if c.kind == "choice"}
    return _base64.b64encode(_json.dumps({
        "setting": figure.describe(),
        "ranges": [(c.values[0], c.values[-1]) for c in sliders.values()],
        "pieces": pieces,
        "caption": caption,
        "readouts": [c.text(figure.values[n]) for n, c in sliders.items()],
        "choices": [c.text(figure.values[n]) for n, c in choices.items()],
    }).encode()).decode()
"""
NEW_EDITION = """
_edition = {}
for _figure in _figures.values():
    _figure.function = _stamped(_figure.function)
"""


def truth(page, name):
    answer = page.evaluate("answer => monkey.ask(answer)", f"_truth({name!r})")
    return answer and json.loads(base64.b64decode(answer))


def disagreement(box, name):
    """What still differs between page and kernel, after six looks at rest."""
    for k in range(6):
        box.page.wait_for_timeout(300 * 2**k)
        if not (true := truth(box.page, name)):
            return []  # the function raises, which is a fault already
        if not (wrong := box.evaluate("(box, truth) => monkey.differences(box, truth)", true)):
            return []
    return [f"at rest at {true['setting']}: {wrong}"]


def memory(page, server):
    session = page.context.new_cdp_session(page)
    session.send("HeapProfiler.collectGarbage")
    heap = session.send("Runtime.getHeapUsage")["usedSize"] / 1e6
    nodes = session.send("Memory.getDOMCounters")["nodes"]
    return {"kernel MB": largest_kernel(server), "browser MB": heap, "nodes": nodes}


def faults_of(page, server, names, moves, seed):
    dice = random.Random(seed)
    errors, sizes, bursts = [], [], moves // BURST
    page.on("pageerror", lambda error: errors.append(f"in the page: {error.stack or error}"))
    page.evaluate(MONKEY.read_text("utf-8"), dice.randrange(1, 2**30))
    editions = count(1)

    def run_cell(code=""):
        code += NEW_EDITION.format(edition := next(editions))
        page.evaluate("([code, edition]) => monkey.run(code, edition)", [code, edition])

    def move(box, ranges, times):
        box.evaluate("(box, rest) => monkey.move(box, ...rest)", [ranges, times])

    run_cell(IN_THE_KERNEL)
    ranges = {name: truth(page, name)["ranges"] for name in names}
    boxes = zip(names, page.locator(".slt-figure").all(), strict=True)
    movable = [(name, box) for name, box in boxes if box.locator(".slt-control").count()]
    for burst in range(1, bursts + 1):
        name, box = movable[burst % len(movable)]
        if dice.random() < 0.15:
            page.evaluate("name => monkey.runFigureCell(name)", name)
            page.locator(".slt-picture").nth(len(names) - 1).wait_for(state="attached")
            run_cell()
        look_at(box, dice.choice([0.05, 0.5]))
        move(box, ranges[name], before := dice.randrange(BURST + 1))
        if dice.random() < 0.5:
            run_cell()
        move(box, ranges[name], BURST - before)
        found = disagreement(box, name) + page.evaluate("monkey.faults.splice(0)") + errors
        yield from (f"move {burst * BURST}, {name}: {fault}" for fault in dict.fromkeys(found))
        errors.clear()
        if 4 * burst // bursts > len(sizes):
            sizes.append(memory(page, server))
    if not page.evaluate("monkey.captions"):
        yield "no caption was seen to change, so none was checked"
    for what in sizes[0]:
        series = [round(size[what]) for size in sizes]
        print(f"    {what}, after each quarter:", *series, flush=True)
        if series[-1] > MOST_GROWTH * max(series[:2]):
            yield f"{what}: not level"
    if max(size["kernel MB"] for size in sizes) > MOST_MEGABYTES:
        yield f"the kernel passed {MOST_MEGABYTES} MB"


def main(lessons, moves, seed):
    total = 0
    with course() as folder, stock("lab", folder) as server, window() as context:
        for lesson in lessons:
            print(f"{lesson.stem}: {moves:,} moves", flush=True)
            names = figure_names(lesson, server)
            with opened(context, server, lesson.stem, len(names)) as page:
                for fault in faults_of(page, server, names, moves, seed):
                    print("    FAULT", fault, flush=True)
                    total += 1
    print(f"{total} faults")
    return total > 0


if __name__ == "__main__":
    parser = parser_with_lessons(__doc__)
    parser.add_argument("--moves", type=int, default=2000, help="in each lesson")
    parser.add_argument("--seed", type=int, default=0)
    sys.exit(main(**vars(parser.parse_args())))
