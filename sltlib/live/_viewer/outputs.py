"""What a cell shows: a widget, stills for when it is gone, or a handout's HTML."""

import gc
import os
from collections.abc import Callable
from typing import Any
from weakref import WeakKeyDictionary

from IPython import get_ipython
from IPython.display import display
from ipywidgets import Widget

type Output = dict[str, Any]  # by media type
FOR_THE_SITE = "application/vnd.sltlib+json"  # what brings a handout's HTML to life there

# A saved notebook keeps the place of a widget, which JupyterLab fills with "model not found".
HIDE_DEAD_WIDGET = (
    "<style>.jp-OutputArea-child:has(> * > .slt-asleep) + "
    ".jp-OutputArea-child:not(:has(> * > .slt-awake)){display:none}</style>"
)

shown: dict[str, tuple[str, list[Widget]]] = {}  # cell: its latest run, and what that showed
sources: WeakKeyDictionary[Any, str] = WeakKeyDictionary()  # figure or question: its cell's code


def handout() -> str:
    """While a handout is being written, "solutions" or "questions"."""
    return os.environ.get("SLTLIB_HANDOUT", "")


def in_notebook() -> bool:
    return hasattr(get_ipython(), "kernel")


def in_voila() -> bool:
    return "VOILA_KERNEL_ID" in os.environ or "VOILA_PREHEAT" in os.environ


def request() -> dict[str, Any]:
    """The message that the kernel is answering."""
    return get_ipython().kernel.get_parent() if in_notebook() else {"content": {}}


def note_source(owner: Any) -> None:
    sources[owner] = request()["content"].get("code", "")


def show(output: Output) -> None:
    display(output, raw=True)


def asleep(html: str, action: str) -> Output:
    """What stands before a widget: it is hidden by a live one, and hides a dead one."""
    hint = f"<p><small><em>To {action}, choose Run ▸ Run All Cells.</em></small></p>"
    return {"text/html": f'<div class="slt-asleep">{html}{hint}{HIDE_DEAD_WIDGET}</div>'}


def show_live(widget: Widget, stills: Callable[[], list[Output]]) -> None:
    """JupyterLab never falls back from a widget to a still in one output, so each has its own."""
    _replace_earlier_run(widget)
    for still in [] if in_voila() else stills():  # voila saves nothing
        show(still)
    view, _ = widget._repr_mimebundle_()
    show(view | {"text/plain": ""})


def _replace_earlier_run(widget: Widget) -> None:
    message = request()
    cell = message["metadata"].get("cellId") or message["content"].get("code", "")
    run = message["header"]["msg_id"]
    earlier_run, on_page = shown.get(cell, (run, []))
    if earlier_run != run:
        while on_page:
            on_page.pop().close()
        gc.collect()  # matplotlib's figures are full of cycles, and would pile up until then
    shown[cell] = run, [*on_page, widget]
