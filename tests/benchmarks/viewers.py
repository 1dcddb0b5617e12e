"""Many people with one lesson open under `sltlib present`. The argument is how many."""

import sys
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from statistics import median
from urllib.request import urlopen

import psutil

from tests.benchmarks.pages import STOPWATCH, hide_figures, kernels, look_at
from tests.browser import chromium, serving, wait_until
from tests.launch.small_course import times_ready

LESSON = "05_sample_complexity.ipynb"
READY = "body:not(:has(#starting)) .slt-picture"


def caption(page):
    return page.locator(".slt-caption").first.text_content()


def move(page, steps):
    """Moves the first slider, and gives the caption after each step."""
    page.locator(".slt-figure .noUi-handle").first.focus()
    captions = [caption(page)]
    for _ in range(steps):
        page.keyboard.press("ArrowRight")
        wait_until(lambda: caption(page) != captions[-1])
        captions.append(caption(page))
    return captions


def wait_for_the_kernel(page, k):
    """Milliseconds to the picture for a typed value, which nothing can have drawn ahead."""
    slider = page.locator(".slt-figure").first.locator(".slt-slider").last
    slider.locator(".slt-readout").evaluate(
        """(readout, value) => {
            Object.assign(readout, {value}).focus();
            window.result = stopwatch.step(readout, 60_000);
        }""",
        f"0.4{k:03}1",
    )
    page.keyboard.press("Enter")
    return page.evaluate("result")


def compare_waits(pages, process):
    def report(who, waiting):
        before, start = processor_seconds(), time.monotonic()
        waits = [wait_for_the_kernel(page, next(turns)) for page in waiting]
        cores = (processor_seconds() - before) / (time.monotonic() - start)
        print(
            f"{who}: a frame on demand takes {median(waits):.0f} ms, at worst {max(waits):.0f}; "
            f"the kernels use {cores:.1f} cores"
        )

    def processor_seconds():
        return sum(sum(kernel.cpu_times()[:2]) for kernel in kernels(process))

    turns = count()
    look_at(pages[0].locator(".slt-figure").first)
    report("One viewer looks", pages[:1] * 10)
    for page in pages:
        look_at(page.locator(".slt-figure").first, 0)
    report("All look", pages * 2)


def megabytes(*processes):
    """Resident memory, and the part of it that is shared with no other process."""
    memory = [process.memory_full_info() for process in processes]
    rss, uss = (sum(getattr(m, kind) for m in memory) / 1e6 for kind in ["rss", "uss"])
    return f"{rss:.0f} MB ({uss:.0f} private)"


def rush(viewers):
    """All ask for the lesson at once. One browser with so many pages would be the bottleneck."""

    def fetch(_):
        assert b"</main>" in urlopen(server.url).read()
        return time.monotonic() - start

    with serving("present", LESSON) as server, ThreadPoolExecutor(viewers) as room:
        wait_until(lambda: times_ready(server.log, "06"))
        start = time.monotonic()
        _, *waits = sorted(room.map(fetch, range(viewers)))  # one gets the preheated run
    print(
        f"{viewers} viewers came at once. Of those whose lesson had to run, the first had it "
        f"in {waits[0]:.0f} s, half in {median(waits):.0f} s and all in {waits[-1]:.0f} s"
    )


def main(viewers=20):
    rush(viewers)
    with serving("present", LESSON) as server, chromium() as browser:
        process = psutil.Process(server.process.pid)
        pages = [browser.new_context().new_page() for _ in range(viewers)]
        for page in pages:
            page.set_default_timeout(120_000)
            page.add_init_script(path=STOPWATCH)
            hide_figures(page)
            page.goto(server.url)
        for page in pages:
            page.locator(READY).first.wait_for(state="attached")
        compare_waits(pages, process)

        # Viewer k takes k + 1 steps. Each must start from the default, and stay where they stop.
        for page in pages:
            page.locator("button", has_text="Reset").first.dispatch_event("click")
            page.locator(".slt-screen[aria-busy=true]").wait_for(state="detached")
        paths = [move(page, k + 1) for k, page in enumerate(pages)]
        assert all(path == paths[-1][: len(path)] for path in paths)
        assert [caption(page) for page in pages] == paths[-1][1:]
        assert len(set(paths[-1])) == viewers + 1
        print("Each sees only their own value")

        running = kernels(process)
        typical = median(kernel.memory_info().rss for kernel in running) / 1e6
        print(f"Server: {megabytes(process)}")
        print(f"{len(running)} kernels: {megabytes(*running)}, median {typical:.0f} MB")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
