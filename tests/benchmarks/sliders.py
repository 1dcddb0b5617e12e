"""Every slider of the course, near and 100 ms away, beside stock peers in the same run."""

from contextlib import ExitStack, contextmanager
from dataclasses import replace
from itertools import product
from statistics import median
from typing import NamedTuple

from tests.benchmarks.pages import (
    LOOK,
    Drag,
    course,
    drag,
    figure_names,
    largest_kernel,
    look_at,
    opened,
    ours,
    parser_with_lessons,
    step,
    stock,
    window,
)
from tests.benchmarks.peers import PEERS
from tests.benchmarks.relay import relayed

FRONT_ENDS, DISTANCES = ["voila", "lab"], ["near", "far"]
PEER_SECONDS = 3  # of dragging: they give so few pictures that a short count would be coarse


class Timing(NamedTuple):
    name: str
    drag: Drag
    step: float | None  # milliseconds

    def __str__(self):
        pictures, stand_ins, repeats = self.drag
        counts = f"{pictures:3.0f} pictures/s ({stand_ins:2.0f} stand-ins, {repeats:2.0f} repeats)"
        return f"{self.name:56} {counts}, step {f'{self.step:4.0f} ms' if self.step else '—'}"


def timed(name, handle, seconds, pause=0):
    dragged = drag(handle, seconds)
    handle.page.wait_for_timeout(6 * pause)  # for the answers that are still on their way
    print(timing := Timing(name, dragged, step(handle, pause=pause)), flush=True)
    return timing


@contextmanager
def at_distance(distance, serving):
    with serving as server, relayed(server.url) as far:
        yield replace(server, url=far) if distance == "far" else server


def time_peers(context, server, notebook, names, where):
    with opened(context, server, notebook, len(names), ".noUi-handle") as page:
        boxes = page.locator(".widget-vbox").all()
        for name, box in zip(names, boxes, strict=True):
            look_at(box)
            handle = box.locator(".noUi-handle")
            yield name, timed(f"{name}, {where}", handle, PEER_SECONDS, pause=100)


def time_lesson(context, server, lesson, look, seconds):
    names = figure_names(lesson, server)
    with opened(context, server, lesson.stem, len(names)) as page:
        for name, box in zip(names, page.locator(".slt-figure").all(), strict=True):
            if handles := box.locator(".noUi-handle").all():
                look_at(box, look)
            for handle in handles:
                label = f"{lesson.name[:2]} {name}: {handle.get_attribute('aria-label')}"
                yield timed(label, handle, seconds)
                box.locator("button", has_text="Reset").dispatch_event("click")
                box.locator("[aria-busy=true].slt-screen").wait_for(state="detached")
        print(f"Largest kernel: {largest_kernel(server):.0f} MB", flush=True)


def time_condition(context, folder, front_end, distance, lessons, look, seconds):
    """The table's rows, and the timings of our sliders."""
    print(f"\n{front_end}, {distance}", flush=True)
    with ExitStack() as servers:
        server = servers.enter_context(at_distance(distance, stock(front_end, folder)))
        peers = dict(time_peers(context, server, "peers", PEERS, "stock server"))
        if front_end == "voila":  # the lessons' pages are those of `sltlib present`
            servers.close()
            server = servers.enter_context(at_distance(distance, ours(front_end, folder)))
        timings = [t for path in lessons for t in time_lesson(context, server, path, look, seconds)]
    bqplot = peers["bqplot"]
    drags, steps = [t.drag.pictures for t in timings], [t.step for t in timings if t.step]
    exact = [t.drag.pictures - t.drag.stand_ins for t in timings]
    if distance == "far":
        rival, rate = "bqplot", bqplot.drag.pictures
    else:  # a stock server would hold the floor back, and flatter us
        with ours(front_end, folder) as server:
            peers |= time_peers(context, server, "floor", ["floor"], "our server")
        rival, rate = "the floor", peers["floor"].drag.pictures
    ratios = {
        f"Drag ÷ {rival}": [pictures / rate for pictures in drags],
        f"Drag ÷ {rival}, less stand-ins": [pictures / rate for pictures in exact],
        f"Drag ÷ {rival}, with repeats": [
            (t.drag.pictures + t.drag.repeats) / rate for t in timings
        ],
        "bqplot's step ÷ ours": [bqplot.step / milliseconds for milliseconds in steps],
    }
    rows = [
        f"| {front_end}, {distance} | {name} | {median(r):.2f} | {min(r):.2f} | {len(r)} |"
        for name, r in ratios.items()
    ]
    print(*rows, sep="\n", flush=True)
    return rows, [t._replace(name=f"{front_end}, {distance}, {t.name}") for t in timings]


def main(lessons, front_ends, distances, halve, look, seconds):
    table, timings = [], []
    with course() as folder, window() as context:
        for front_end, distance in product(front_ends, distances):
            half = (FRONT_ENDS.index(front_end) + DISTANCES.index(distance)) % 2
            if chosen := lessons[half::2] if halve else lessons:
                rows, more = time_condition(
                    context, folder, front_end, distance, chosen, look, seconds
                )
                table, timings = table + rows, timings + more
    print("\n| Where | Ratio | Median | Worst slider | Sliders |\n|---|---|---|---|---|")
    print(*table, sep="\n")
    pictures, stand_ins, _ = map(sum, zip(*(t.drag for t in timings), strict=True))
    print(f"\n{stand_ins / pictures:.1%} of our pictures were stand-ins.")
    print("\nThe five slowest drags, repeats aside:")
    print(*sorted(timings, key=lambda t: t.drag.pictures + t.drag.repeats)[:5], sep="\n")
    print("\nThe five slowest steps:")
    print(*sorted(timings, key=lambda t: -(t.step or 0))[:5], sep="\n")


if __name__ == "__main__":
    parser = parser_with_lessons(__doc__)
    parser.add_argument(
        "--in", dest="front_ends", nargs="+", choices=FRONT_ENDS, default=FRONT_ENDS
    )
    parser.add_argument("--from", dest="distances", nargs="+", choices=DISTANCES, default=DISTANCES)
    parser.add_argument(
        "--halve",
        action="store_true",
        help="time each lesson near in one front end, and far in the other",
    )
    parser.add_argument("--look", type=float, default=LOOK, help="seconds before the first drag")
    parser.add_argument("--seconds", type=float, default=0.8, help="of each drag")
    main(**vars(parser.parse_args()))
