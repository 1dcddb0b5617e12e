"""A release of matplotlib may drop a private name. These tests then say which."""

import ast
from pathlib import Path

import pytest
from matplotlib import _path, _pylab_helpers
from matplotlib.figure import Figure

from sltlib import live
from sltlib.live._render import private
from sltlib.live._viewer import status

ax = Figure().add_subplot()
OWNERS = [ax, ax.xaxis, ax.xaxis.major, ax.dataLim, *ax.plot([1])]


def private_names(path):
    """Those that are looked up on anything but `self`, or imported from matplotlib."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Attribute) and ast.unparse(node.value) != "self":
            if node.attr.startswith("_") and not node.attr.endswith(("_", "_asdict", "_getframe")):
                yield node.attr
        elif isinstance(node, ast.ImportFrom) and "matplotlib._" in (node.module or ""):
            yield node.module


@pytest.mark.parametrize(
    "name", sorted({*private_names(Path(private.__file__)), *private.LINE_STYLE})
)
def test_matplotlib_still_has(name):
    assert any(hasattr(owner, name) for owner in OWNERS), f"mend {name} in _render/private.py"


def test_matplotlib_still_has_its_path_writer_its_ticks_and_its_register_of_figures():
    assert callable(_path.convert_to_string)
    assert all(getattr(ax.xaxis, name) for name in private.TICKS)
    assert {"figs", "get_all_fig_managers"} <= vars(_pylab_helpers.Gcf).keys()


def test_no_other_module_uses_one():
    modules = set(Path(live.__file__).parent.rglob("*.py")) - {Path(private.__file__)}
    modules.remove(ipykernels := Path(status.__file__))
    assert set(private_names(ipykernels)) == {"_publish_status"}
    assert {name for path in modules for name in private_names(path)} == set()
