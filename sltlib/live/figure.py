"""A figure function with its controls and their current values. It needs no notebook."""

import inspect
import textwrap
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from os import PathLike
from typing import IO, Any

import numpy as np

from ._render.canvas import HEIGHT, Canvas, Layout, Picture
from .shorthand import as_control

type Setting = Mapping[str, Any]
BY_NAME = inspect.Parameter.POSITIONAL_OR_KEYWORD, inspect.Parameter.KEYWORD_ONLY


class LiveFigure:
    def __init__(
        self,
        function: Callable[..., Any],
        controls: Mapping[str, Any],
        presets: Mapping[str, Setting],
        widths: Sequence[float] | None = None,
        height: float = HEIGHT,
    ) -> None:
        written = inspect.unwrap(function.func if isinstance(function, partial) else function)
        if not hasattr(written, "__code__"):
            raise ValueError(f"a figure must be a function, not {type(written).__name__}")
        self.function, self.presets = function, presets
        self.name, self.file = written.__name__, written.__code__.co_filename
        parameters = inspect.signature(function).parameters.items()
        self.parameters = {n: p for n, p in parameters if p.kind in BY_NAME}
        optional = {n: p.default for n, p in self.parameters.items() if p.default is not p.empty}
        self.controls = {n: as_control(n, it, optional.get(n)) for n, it in controls.items()}
        if unused := controls.keys() - self.parameters:
            raise ValueError(f"{self.name} has no parameter for the control {min(unused)}")
        for preset in presets.values():
            self._check(preset)
            for name, value in preset.items():
                self.controls[name] = self.controls[name].including(value)
        taken = {*controls, *optional, "rng", "seed"}
        self.panel_names = [name for name in self.parameters if name not in taken]
        widths = widths or [1] * len(self.panel_names)
        if not 1 <= len(self.panel_names) == len(widths) <= 4:
            raise ValueError(
                f"{self.name} must take 1 to 4 axes, one for each width; its parameters "
                f"without a control are {self.panel_names}"
            )
        if not 120 <= height <= 1_200:
            raise ValueError(f"height must be from 120 to 1,200 points, not {height!r}")
        if missing := {c.panel for c in self.controls.values()} - {"", *self.panel_names}:
            raise ValueError(f"{self.name} has no panel {min(missing)}, only {self.panel_names}")
        self.canvases = [Canvas(Layout(widths, height, stacked)) for stacked in (False, True)]
        self.canvas = self.canvases[0]  # the one that drew last
        self.defaults = {name: control.default for name, control in self.controls.items()}
        self.values, self.seed = dict(self.defaults), 0
        self.is_random = "rng" in self.parameters or "seed" in self.parameters
        self.is_repeatable = True  # until one setting has given two pictures
        self.on_change: Callable[[], None] = lambda: None

    def set(self, preset: str | None = None, /, **values: Any) -> LiveFigure:
        """Go to a named preset, or move some controls, or both."""
        if preset is not None and preset not in self.presets:
            raise ValueError(f"preset must be one of {list(self.presets)}, not {preset!r}")
        self._check(values)
        start = self.values if preset is None else {**self.defaults, **self.presets[preset]}
        self.values = {**start, **values}
        self.on_change()
        return self

    def reset(self) -> None:
        self.seed = 0
        self.set(**self.defaults)

    def new_sample(self) -> None:
        self.seed += 1
        self.on_change()

    def draw(self) -> tuple[Picture, str]:
        """The current picture and caption."""
        return self.draw_at(self.values, self.seed)

    def draw_at(self, values: Setting, seed: int, stacked: bool = False) -> tuple[Picture, str]:
        self.canvas = self.canvases[stacked]
        return self.canvas.draw(partial(self._call, values, seed))

    @property
    def caption(self) -> str:
        return self.draw()[1]

    def describe(self) -> str:
        """The current setting in words."""
        parts = [
            f"{control.label}{' =' if control.slides else ':'} {control.text(self.values[name])}"
            for name, control in self.controls.items()
        ]
        return ", ".join(parts + [f"sample {self.seed + 1}"] * (self.seed > 0))

    def save(
        self,
        file: str | PathLike[str] | IO[bytes],
        format: str | None = None,
        *,
        captioned: bool = False,
    ) -> None:
        """Write the current view as SVG, PDF or PNG, if asked with its caption and its setting."""
        if self.is_repeatable:  # any other figure has drawn nothing since the one on the screen
            self.draw()
        lines = [self.canvas.result, self.describe()] if captioned else []
        letters = int(self.canvas.layout.size[0] / 7)
        footer = "\n".join(textwrap.fill(line, letters) for line in lines if line)
        self.canvas.save(file, format, footer)

    def __repr__(self) -> str:
        return f"<figure {self.name}: {self.describe()}>"

    def _check(self, values: Setting) -> None:
        for name, value in values.items():
            if name not in self.controls:
                raise ValueError(f"there is no control {name}; choose from {list(self.controls)}")
            self.controls[name].check(value)

    def _call(self, values: Setting, seed: int, /, *panels: Any) -> str:
        arguments = {**values, **dict(zip(self.panel_names, panels, strict=True))}
        if "rng" in self.parameters:  # the same stream each time: a slider never draws anew
            arguments["rng"] = np.random.default_rng(seed)
        if "seed" in self.parameters:
            arguments["seed"] = seed
        caption = self.function(**arguments)
        return caption if isinstance(caption, str) else ""
