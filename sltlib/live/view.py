"""The widgets of a live figure."""

import asyncio
import time
import traceback
from base64 import b64encode
from functools import partial
from html import escape
from io import BytesIO
from typing import Any

import ipywidgets as widgets

from . import page, stills
from .controls import Control, readable
from .figure import LiveFigure
from .layers import Layers
from .outlines import png_address
from .sheet import Picture

FORMATS = {"svg": "image/svg+xml", "pdf": "application/pdf", "png": "image/png"}
QUICK = 0.04  # seconds; a slower figure would be seen to trail its slider by the extra frame


class View:
    def __init__(self, figure: LiveFigure) -> None:
        self.figure, self.layers = figure, Layers()
        self.picture: Picture | None = None
        self.svg = self.caption = ""
        self.store, self.screen = page.html("slt-unseen"), page.html("slt-screen")
        self.downloads = page.html("slt-downloads")
        self.inputs = {name: _widget(control) for name, control in figure.controls.items()}
        self.listeners = {name: partial(self._moved, name) for name in self.inputs}
        for name, widget in self.inputs.items():
            widget.observe(self.listeners[name], "value")

        buttons = [page.button(p, partial(figure.set, p), "slt-preset") for p in figure.presets]
        if figure.is_random:
            buttons.append(page.button("New sample", figure.new_sample))
        if figure.controls or figure.is_random:
            buttons.append(page.button("Reset", figure.reset))
        buttons += [page.button("Save", self._offer_downloads), self.downloads]
        controls = page.box("slt-controls", self.inputs.values())
        parts = [self.store, self.screen, controls, page.box("slt-buttons", buttons)]
        self.box = page.box("slt-figure", [page.styles(), *parts])
        figure.on_change = self._follow
        self.refresh()

    def refresh(self) -> None:
        start = time.perf_counter()
        try:
            self.picture, self.caption = self.figure.draw()
        except Exception as error:  # raised in a callback, it would show nowhere
            self.picture, self.caption = None, _explain(error, self.figure)
            svg = f'<div class="slt-stale">{self.svg}</div>'
            text = f'<p class="slt-caption slt-error" role="alert">{escape(self.caption)}</p>'
        else:
            svg = self.svg = self.layers.frame(self.picture, self.caption or "A figure")
            text = f'<p class="slt-caption">{escape(self.caption)}</p>'
        self.store.value = self.layers.store
        self.screen.value = svg + text
        self.downloads.value = ""
        self.seconds = time.perf_counter() - start

    def still(self) -> dict[str, str]:
        """What a saved notebook shows. voila saves nothing, so it is spared the picture."""
        if self.picture is None or page.in_voila():
            return {"text/plain": self.caption}
        address = png_address(stills.small_image(self.figure, self.picture, dpi=88))
        return {"text/plain": self.caption, "image/png": address.partition(",")[2]}

    def _moved(self, name: str, change: Any) -> None:
        if change.new != self.figure.values[name]:
            self.figure.set(**{name: change.new})

    def _follow(self) -> None:
        for name, widget in self.inputs.items():
            if (value := self.figure.values[name]) != widget.value:
                self._show_value(name, value)
        if self.seconds < QUICK and page.is_answering_widget():
            # The page sends its next value once we return. Let it do so while we draw.
            asyncio.get_running_loop().call_later(0.001, self.refresh)
        else:
            self.refresh()

    def _show_value(self, name: str, value: Any) -> None:
        widget = self.inputs[name]
        if value not in (stop for _, stop in widget.options):  # set from code, between two stops
            widget.unobserve(self.listeners[name], "value")  # new options select their first
            widget.options = _options(self.figure.controls[name].including(value))
            widget.observe(self.listeners[name], "value")
        widget.value = value

    def _offer_downloads(self) -> None:
        if self.picture is None:
            return
        links = []
        for format, mime in FORMATS.items():
            self.figure.save(file := BytesIO(), format)
            name = escape(f"{self.figure.function.__name__}.{format}")
            data = b64encode(file.getvalue()).decode()
            links.append(
                f'<a download="{name}" href="data:{mime};base64,{data}">{format.upper()}</a>'
            )
        self.downloads.value = " ".join(links)


def _options(control: Control) -> list[tuple[str, Any]]:
    return [((readable if control.slides else str)(value), value) for value in control.values]


def _widget(control: Control) -> widgets.Widget:
    common = {"options": _options(control), "value": control.default, "description": control.label}
    if control.slides:
        return page.bare(widgets.SelectionSlider)(**common)
    return page.bare(widgets.RadioButtons)(**common, orientation="horizontal")


def _explain(error: Exception, figure: LiveFigure) -> str:
    """The error, and the line of the figure's own code that led to it."""
    own_file = figure.function.__code__.co_filename
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == own_file]
    where = f" (line {frames[-1].lineno}: {frames[-1].line})" if frames else ""
    return f"{type(error).__name__}: {error}{where}"
