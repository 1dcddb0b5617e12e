import subprocess
import sys

import nbformat
from jupyter_client.manager import start_new_kernel

from sltlib.launch.execute import execute

FIGURE = """
@explore(m=sample_size(10), presets={"Many": {"m": 99}})
def line(ax, m, rng):
    ax.plot(rng.random(m), label="noise")
    ax.legend()
predict("Why?", {"So": "Yes.", "No": "No."}, answer="So")
"""
CENSUS = """
gc.collect()
print([sum(issubclass(type(x), kind) for x in gc.get_objects()) for kind in (Figure, Widget)])
"""
SETUP = """
import gc
from ipywidgets import Widget
from matplotlib.figure import Figure
from sltlib.live import *
"""


def test_running_a_cell_again_leaks_nothing(tmp_path):
    sources = [SETUP, FIGURE, CENSUS, *[FIGURE] * 5, CENSUS]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    nbformat.write(notebook, path := tmp_path / "again.ipynb")
    cells = execute(path).cells
    assert cells[2].outputs[0].text.startswith("[1, ")
    assert cells[-1].outputs[0].text == cells[2].outputs[0].text


def test_the_theory_loads_nothing_heavy_and_the_packages_keep_apart():
    def loaded(module):
        code = f"import sys, {module}; print(*sys.modules)"
        return set(subprocess.check_output([sys.executable, "-c", code], text=True).split())

    heavy = {"matplotlib", "ipywidgets", "sklearn", "pandas", "scipy.stats", "scipy.optimize"}
    assert "numpy" not in loaded("sltlib.launch.settings")
    assert not loaded("sltlib.theory") & {*heavy, "sltlib.live", "sltlib.launch"}
    assert not loaded("sltlib.live") & {"matplotlib.pyplot", "sltlib.launch"}


def test_a_kernel_is_busy_for_cells_and_other_widgets_but_not_for_a_quick_figure():
    manager, client = start_new_kernel()

    def heard(message_id):
        """What the kernel publishes in answer to a message, until it is idle."""
        while True:
            message = client.get_iopub_msg(timeout=120)
            if message["parent_header"].get("msg_id") == message_id:
                yield (content := message["content"])
                if content.get("execution_state") == "idle":
                    return

    def states(contents):
        return [it["execution_state"] for it in contents if "execution_state" in it]

    def states_for(comm):
        data = {"method": "custom", "content": {"want": [], "isNewPage": False}}
        message = client.session.msg("comm_msg", {"comm_id": comm, "data": data})
        client.shell_channel.send(message)
        return states(heard(message["msg_id"]))

    def set_slow(seconds):
        code = f"import sltlib.live._viewer.painter as painter; painter.SLOW = {seconds}"
        assert states(heard(client.execute(code))) == ["busy", "idle"]

    try:
        opened = [it for it in heard(client.execute(SETUP + FIGURE)) if "target_name" in it]
        slider, figure, _ = (it["comm_id"] for it in opened)
        set_slow(60)
        assert states_for(figure) == ["idle"] and states_for(slider) == ["busy", "idle"]
        set_slow(0)
        assert states_for(figure) == ["busy", "idle"]
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
