"""A student's own figures under `explore`, beside the same functions under `interact`.

python -m tests.benchmarks.fresh [--lab]
"""

import sys
import tempfile
from pathlib import Path

from tests.benchmarks.pages import opened, step_time
from tests.benchmarks.peers import STUDENT, stock, write_peers
from tests.browser import chromium, serving

LAB = "--lab" in sys.argv


def step(browser, server, name):
    with opened(browser, server, name, LAB) as page:
        page.wait_for_timeout(6000)  # for the next notebook to be preheated
        return step_time(page, page.locator(".noUi-handle"), presses=40)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        write_peers(Path(folder))
        with (
            stock("jupyterlab" if LAB else "voila", folder) as theirs,
            serving(*(["lab"] if LAB else ["present", "--dir"]), folder) as ours,
        ):
            floor = step(browser, ours, "floor")
            for name in STUDENT:
                slow = step(browser, theirs, f"{name}_interact")
                fast = step(browser, ours, f"{name}_explore")
                ratios = f"{slow / fast:.1f} times as fast, and {fast / floor:.1f} of the floor"
                print(f"{name:10} {slow:4.0f} ms against {fast:3.0f}: {ratios}", flush=True)
