"""A figure as the viewer knows it: a description, keys that name its settings, and frames.

A key is the JSON text of [stacked, seed, values]. Among the values, a slider's is its number, a
choice's the place of its option, and that of movable points their pairs.
"""

import json
import sys
import traceback
from decimal import Decimal
from functools import lru_cache
from typing import Any, NamedTuple

from threadpoolctl import ThreadpoolController

from .._render.grips import grip
from ..controls import Control
from ..figure import LiveFigure, Setting

FRAME_SIZE = 500  # what a frame costs the browser beside its pieces, counted as characters


class Frame(NamedTuple):
    caption: str  # or the error, if there are no pieces
    pieces: tuple[str, ...] = ()
    box: tuple[float, ...] = ()
    grips: str = "[]"


def describe(figure: LiveFigure) -> dict[str, Any]:
    presets = figure.presets.items()
    return {
        "name": figure.name,
        "controls": [_describe(name, control) for name, control in figure.controls.items()],
        "defaults": _encode(figure, figure.defaults),
        "presets": [[name, _encode(figure, {**figure.defaults, **it})] for name, it in presets],
        "isRandom": figure.is_random,
        "sizes": [canvas.layout.size for canvas in figure.canvases],
    }


def key_of(figure: LiveFigure, values: Setting, seed: int, stacked: bool = False) -> str:
    return json.dumps([int(stacked), seed, _encode(figure, values)], separators=(",", ":"))


def read_key(figure: LiveFigure, key: str) -> tuple[dict[str, Any], int, bool]:
    """The values, the seed, and whether the panels are stacked."""
    stacked, seed, codes = json.loads(key)
    pairs = zip(figure.controls.items(), codes, strict=True)
    return {name: _decode(control, x) for (name, control), x in pairs}, int(seed), bool(stacked)


def draw(figure: LiveFigure, key: str) -> Frame:
    values, seed, stacked = read_key(figure, key)
    # After even a small product, the spare threads of BLAS spin on the cores that the page needs.
    with _thread_pools(len(sys.modules)).limit(limits=1, user_api="blas"):
        picture, caption = figure.draw_at(values, seed, stacked)
    panels = dict(zip(figure.panel_names, figure.canvas.panels, strict=True))
    grips = [
        grip(name, c, panels[c.panel], values) for name, c in figure.controls.items() if c.panel
    ]
    return Frame(
        caption, tuple(picture.pieces), picture.box, json.dumps(grips, separators=(",", ":"))
    )


def explain(error: Exception, figure: LiveFigure) -> str:
    """The error, and the line of the figure's own code that led to it."""
    lines = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == figure.file]
    where = f" (line {lines[-1].lineno}: {lines[-1].line})" if lines else ""
    return f"{type(error).__name__}: {error}{where}"


class Packer:
    """Gathers frames into batches. Frames share most of their pieces, so each piece goes once."""

    def __init__(self) -> None:
        self.numbers: dict[int, int] = {}  # by the hash of the piece: we keep no piece
        self.size = 0  # of all that has been packed, in characters
        self.batch: dict[str, Any] = {"pieces": {}, "frames": []}

    def add(self, key: str, frame: Frame, **more: Any) -> None:
        numbered = {
            "pieces": list(map(self._number, frame.pieces)),
            "grips": self._number(frame.grips),
        }
        self.batch["frames"].append(frame._asdict() | numbered | {"key": key} | more)
        self.size += FRAME_SIZE + 8 * len(frame.pieces)

    def take(self) -> dict[str, Any]:
        batch, self.batch = self.batch, {"pieces": {}, "frames": []}
        return batch

    def _number(self, piece: str) -> int:
        if hash(piece) not in self.numbers:
            number = self.numbers[hash(piece)] = len(self.numbers)
            self.batch["pieces"][str(number)] = piece
            self.size += len(piece)
        return self.numbers[hash(piece)]


@lru_cache(maxsize=1)
def _thread_pools(modules: int) -> ThreadpoolController:
    """Finding them takes as long as a frame, and only an import can bring another."""
    return ThreadpoolController()


def _describe(name: str, control: Control) -> dict[str, Any]:
    return {
        "name": name,
        "label": control.label,
        "kind": control.kind,
        "stops": [_code(control, value) for value in control.values],
        "texts": [control.text(value) for value in control.values],
        "isWhole": _is_whole(control),
    }


def _is_whole(control: Control) -> bool:
    return control.slides and isinstance(control.default, int)


def _encode(figure: LiveFigure, values: Setting) -> list[Any]:
    return [_code(control, values[name]) for name, control in figure.controls.items()]


def _code(control: Control, value: Any) -> Any:
    if control.kind == "points":
        return [[float(x), float(y)] for x, y in value]
    return float(value) if control.slides else control.index(value)


def _decode(control: Control, code: Any) -> Any:
    if control.kind == "points":
        return tuple((float(x), float(y)) for x, y in code)
    if not control.slides:
        return control.values[code]
    # 1e30 stands for 10**30, and not for the nearest float.
    code = int(Decimal(str(code))) if _is_whole(control) and code % 1 == 0 else float(code)
    control.check(code)
    return code
