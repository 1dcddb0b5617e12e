"""Putting widgets on the page, and taking them off when their cell runs again."""

import gc
import os
from collections.abc import Callable, Iterable
from functools import cache
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets as widgets
from IPython import get_ipython
from IPython.display import display

CSS = Path(__file__).with_name("live.css").read_text(encoding="utf-8")
SCRIPT = Path(__file__).with_name("live.js").read_text(encoding="utf-8")

shown: dict[str, tuple[str, list[widgets.Widget]]] = {}  # cell: its latest run, and what it showed


def handout() -> str:
    """While a handout is being written, "solutions" or "questions"."""
    return os.environ.get("SLTLIB_HANDOUT", "")


def in_notebook() -> bool:
    return hasattr(get_ipython(), "kernel")


def in_voila() -> bool:
    return "VOILA_KERNEL_ID" in os.environ or "VOILA_PREHEAT" in os.environ


def is_answering_widget() -> bool:
    """Whether the code that is running was set off from the page, and not by a cell."""
    return in_notebook() and get_ipython().kernel.get_parent().get("msg_type") == "comm_msg"


@cache
def bare(kind: Any) -> Any:
    """A kind of widget without its layout and style, each a widget too. live.css does their job."""
    return type(kind.__name__, (kind,), {"layout": None, "style": None})


def box(css_class: str, children: Iterable[widgets.Widget]) -> widgets.Box:
    return bare(widgets.Box)(list(children), _dom_classes=[css_class])


def html(css_class: str, value: str = "") -> widgets.HTML:
    return bare(widgets.HTML)(value, _dom_classes=[css_class])


def styles() -> widgets.HTML:
    # A script element would not run inside a widget, but a style element's load handler does.
    return html("slt-unseen", f'<style onload="{escape(SCRIPT)}">{CSS}</style>')


def button(text: str, action: Callable[[], Any], css_class: str = "slt-action") -> widgets.Button:
    widget = bare(widgets.Button)(description=text, _dom_classes=[css_class])
    widget.on_click(lambda _: action())
    return widget


def show(still: dict[str, Any], widget: widgets.Widget | None = None) -> None:
    """One output, which is the widget where there is a kernel and the still where there is none."""
    if widget is not None:
        _replace_earlier_run(widget)
        still = widget._repr_mimebundle_() | still
    display(still, raw=True)


def _replace_earlier_run(widget: widgets.Widget) -> None:
    request = get_ipython().kernel.get_parent()
    cell = request["metadata"].get("cellId") or request["content"].get("code", "")
    run = request["header"]["msg_id"]
    earlier_run, on_page = shown.get(cell, (run, []))
    if earlier_run != run:
        while on_page:
            _close(on_page.pop())
        gc.collect()  # matplotlib's figures are full of cycles, and would pile up until then
    shown[cell] = run, [*on_page, widget]


def _close(widget: widgets.Widget) -> None:
    widget.close()
    for child in getattr(widget, "children", ()):
        _close(child)
