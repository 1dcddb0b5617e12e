"""The panels on which a figure function draws, frame after frame."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.backend_bases import FigureManagerBase
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.backends.backend_mixed import MixedModeRenderer
from matplotlib.collections import Collection, QuadMesh, TriMesh
from matplotlib.figure import Figure

from .guard import Guard
from .panel import Panel
from .private import as_current_figure
from .svg import Renderer

# In points. The margins are fixed, so that the axes hold still.
WIDTH, HEIGHT = 792, 288
LEFT, RIGHT, BOTTOM, TOP = 64, 16, 46, 26
STACKED_WIDTH, STACKED_TOP = 384, 46  # a legend needs a second row there
STACKED_SHARE = 0.875  # of the height, so that two panels and a slider fit a phone
MOST_VECTOR_SHAPES = 2_000

type Draw = Callable[..., Any]  # takes the panels and returns the caption
one_at_a_time = threading.RLock()  # some versions of JupyterLab answer widgets on a second thread


class Picture(NamedTuple):
    pieces: list[str]  # of SVG, with y upwards
    box: tuple[float, float, float, float]  # left, bottom, right, top


@dataclass(frozen=True)
class Layout:
    """Panels in a row, or stacked for a narrow screen."""

    widths: Sequence[float] = (1,)
    height: float = HEIGHT
    stacked: bool = False

    @property
    def size(self) -> tuple[float, float]:
        if not self.stacked:
            return WIDTH, self.height
        return STACKED_WIDTH, round(self.height * max(1, STACKED_SHARE * len(self.widths)))

    def blank_figure(self, kind: type[Axes] = Axes) -> Figure:
        (width, height), n = self.size, len(self.widths)
        figure = Figure((width / 72, height / 72), dpi=72)
        FigureManagerBase(FigureCanvasAgg(figure), 1)
        figure.set_layout_engine("none")
        figure.patch.set_visible(False)
        top = STACKED_TOP if self.stacked else TOP
        figure.subplots_adjust(LEFT / width, BOTTOM / height, 1 - RIGHT / width, 1 - top / height)
        if self.stacked:
            figure.subplots_adjust(hspace=(BOTTOM + top) / (height / n - BOTTOM - top))
            grid = figure.add_gridspec(n, 1)
        else:
            figure.subplots_adjust(wspace=(LEFT + RIGHT) / (width / n - LEFT - RIGHT))
            grid = figure.add_gridspec(1, n, width_ratios=self.widths)
        first, *_ = (figure.add_subplot(grid[k], axes_class=kind) for k in range(n))
        figure.sca(first)
        return figure


class Canvas:
    """Recycles its panels for as long as that gives the same picture as new ones would."""

    def __init__(self, layout: Layout) -> None:
        self.layout, self.recycles = layout, True
        self.renderer = Renderer(*layout.size)
        self.panels: list[Any] = []
        self.styling: Any = None  # what the panels have been given for good

    def draw(self, function: Draw) -> tuple[Picture, Any]:
        """The picture that the function draws, and what it returns."""
        with one_at_a_time:
            try:
                self.result = (self._run_recycled if self.recycles else self._run_anew)(function)
                return self._render(), self.result
            except BaseException:
                self.styling = None  # the panels may have been left half styled
                raise

    def save(self, file: Any, format: str | None, footer: str) -> None:
        """Write what was drawn last, by matplotlib's own renderers."""
        with one_at_a_time:
            text = self.figure.text(0.01, -0.02, footer, va="top", size=11, parse_math=False)
            text.set_visible(bool(footer))
            self.figure.patch.set_visible(True)
            try:
                self.figure.savefig(file, format=format, dpi=200, bbox_inches="tight")
            finally:
                text.remove()
                self.figure.patch.set_visible(False)

    def _run_anew(self, function: Draw) -> Any:
        self.figure = self.layout.blank_figure()
        self.panels = self.figure.axes
        return self._run(function)

    def _run_recycled(self, function: Draw) -> Any:
        if is_new := self.styling is None:
            self.figure, self.guard = self.layout.blank_figure(Panel), Guard()
            self.panels = self.figure.axes
            self.guard.watch(self.figure, sealed=True)
            self.guard.watch(self.figure.patch, sealed=True)
        for panel in self.panels:
            panel.start_recycling(self.guard) if is_new else panel.wipe()
        try:
            with self.guard.listening():
                result = self._run(function)
        except Exception:
            if self.guard.is_wipeable:
                raise
        if not self.guard.is_wipeable:
            self.recycles = False
            return self._run_anew(function)
        styling = self.guard.styling, list(dict.values(rcParams))  # rcParams.values() is slow
        if not is_new and styling != self.styling:
            self.styling = None
            return self._run_recycled(function)
        self.styling = styling
        return result

    def _run(self, function: Draw) -> Any:
        with as_current_figure(manager := self.figure.canvas.manager) as open_figures:
            result = function(*self.panels)
        if any(other is not manager for other in open_figures.values()):
            raise ValueError(
                "the function opened a figure of its own. Draw on the axes that it is given: "
                "leave out plt.figure() or plt.subplots(), or pass them on, as in frame.plot(ax=ax)"
            )
        return result

    def _render(self) -> Picture:
        dense = [c for ax in self.figure.axes for c in ax.collections if _is_dense(c)]
        for collection in dense:
            collection.set_rasterized(True)
        renderer: Any = self.renderer
        size = renderer.width, renderer.height = np.round(self.figure.bbox.size).tolist()
        if dense:
            dpi = 72 * renderer.get_image_magnification()
            renderer = MixedModeRenderer(self.figure, size[0] / 72, size[1] / 72, dpi, renderer)
        self.renderer.begin()
        self.figure.draw(renderer)
        # Make room for labels that stick out, but not for text that has strayed far away.
        corners = np.array([(0, 0), size, *self.renderer.text_corners])
        near = corners[(np.abs(corners / size - 0.5) < 0.75).all(axis=1)]
        left, bottom, right, top = np.append(near.min(axis=0), near.max(axis=0)).round().tolist()
        return Picture(self.renderer.pieces, (left, bottom, right, top))


def _is_dense(collection: Collection) -> bool:
    """Whether it is better sent as pixels. Like markers are cheap however many they are."""
    if isinstance(collection, QuadMesh | TriMesh):
        return True
    counts = collection.get_paths(), collection.get_facecolor(), collection.get_array()
    return max(0 if part is None else len(part) for part in counts) > MOST_VECTOR_SHAPES  # type: ignore[arg-type]
