"""Every slider of the course, near and 100 ms away, beside stock peers in the same run."""

from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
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


class Race(NamedTuple):
    """The machine's speed drifts, so the better of the rival's two nearest turns counts."""

    own: Timing
    rival: str
    rate: float  # the rival's pictures a second
    step: float


def timed(name, handle, seconds, pause=0):
    dragged = drag(handle, seconds)
    handle.page.wait_for_timeout(6 * pause)  # for the answers that are still on their way
    print(timing := Timing(name, dragged, step(handle, pause=pause)), flush=True)
    return timing


@contextmanager
def at_distance(distance, serving):
    with serving as server, relayed(server.url) as far:
        yield replace(server, url=far) if distance == "far" else server


@contextmanager
def peer(context, server, name):
    """A function that times this peer, whose page stays open and idle in between."""
    with opened(context, server, name, 1, ".noUi-handle") as page:
        look_at(page.locator(".widget-vbox"))
        yield partial(timed, name, page.locator(".noUi-handle"), PEER_SECONDS, pause=100)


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


def races(context, folder, front_end, distance, lessons, look, seconds):
    with ExitStack() as stack:
        plain, tuned = (
            stack.enter_context(at_distance(distance, serving(front_end, folder)))
            for serving in (stock, ours)
        )
        # A stock server would hold the floor back, and flatter us.
        rival = (plain, "bqplot") if distance == "far" else (tuned, "floor")
        time_rival = stack.enter_context(peer(context, *rival))
        server = tuned if front_end == "voila" else plain
        after = time_rival()
        for lesson in lessons:
            timings = list(time_lesson(context, server, lesson, look, seconds))
            before, after = after, time_rival()
            rate = max(before.drag.pictures, after.drag.pictures)
            yield from (
                Race(own, after.name, rate, min(before.step, after.step)) for own in timings
            )


def ratios(run):
    rival, best = run[0].rival, max(race.rate for race in run)
    rates = [(race.own.drag, race.rate) for race in run]
    return {
        f"Drag ÷ {rival}": [it.pictures / rate for it, rate in rates],
        "The same, less stand-ins": [(it.pictures - it.stand_ins) / rate for it, rate in rates],
        "The same, with repeats": [(it.pictures + it.repeats) / rate for it, rate in rates],
        f"Drag ÷ {rival}'s best turn, {best:.0f}/s": [it.pictures / best for it, _ in rates],
        f"{rival}'s step ÷ ours": [race.step / race.own.step for race in run if race.own.step],
    }


def main(lessons, front_ends, distances, halve, look, seconds):
    table, timings = [], []
    with course() as folder, window() as context:
        for front_end, distance in product(front_ends, distances):
            half = (FRONT_ENDS.index(front_end) + DISTANCES.index(distance)) % 2
            if chosen := lessons[half::2] if halve else lessons:
                print("\n" + (where := f"{front_end}, {distance}"), flush=True)
                run = list(races(context, folder, front_end, distance, chosen, look, seconds))
                rows = [
                    f"| {where} | {name} | {median(r):.2f} | {min(r):.2f} | {len(r)} |"
                    for name, r in ratios(run).items()
                ]
                print(*rows, sep="\n", flush=True)
                table += rows
                timings += [own._replace(name=f"{where}, {own.name}") for own, *_ in run]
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
