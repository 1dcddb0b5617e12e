"""Where each stop of a control lies in the picture, so that the page needs no mathematics."""

import inspect
import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..controls import Control

GRID = 200  # a movable point has at least this many places along each axis


def grip(name: str, control: Control, ax: Axes, values: Mapping[str, Any]) -> dict[str, Any]:
    """The panel's box, and the x or y in points, or both, of each of the control's stops."""
    found: dict[str, Any] = {"name": name, "box": _rounded(ax.bbox.extents)}
    if control.kind == "points":
        grids = [_grid(ax, k) for k in range(2)]
        found |= {"grids": grids, "points": _rounded(ax.transData.transform(values[name]))}
        return found | {axis: _along(ax, k, grids[k]) for k, axis in enumerate("xy")}
    stops = np.array(control.values, float)
    if isinstance(control.place, str):
        return found | {control.place: _along(ax, "xy".index(control.place), stops)}
    given = {**values, name: stops}
    x, y = control.place(**{key: given[key] for key in inspect.signature(control.place).parameters})
    places = ax.transData.transform(np.column_stack(np.broadcast_arrays(x, y, stops)[:2]))
    return found | {"x": _rounded(places[:, 0]), "y": _rounded(places[:, 1])}


def _along(ax: Axes, k: int, stops: Any) -> list[float]:
    points = np.tile(ax.viewLim.p0, (len(stops), 1))
    points[:, k] = stops
    return _rounded(ax.transData.transform(points)[:, k])


def _grid(ax: Axes, k: int) -> list[float]:
    """Round values that span an axis."""
    shares = np.linspace(0, 1, GRID + 1).repeat(2).reshape(-1, 2)
    even = (ax.transAxes - ax.transData).transform(shares)[:, k]
    return np.round(even, math.ceil(-math.log10(np.abs(np.diff(even)).min()) - 1e-9)).tolist()


def _rounded(points: Any) -> Any:
    return np.fmax(np.fmin(points, 1e5), -1e5).round(1).tolist()  # NaN goes far away too
