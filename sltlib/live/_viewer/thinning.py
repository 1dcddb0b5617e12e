"""Which of a figure's settings a site offers, when it cannot afford them all."""

import math
from copy import copy
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise
from typing import Any

from ..controls import Control
from ..figure import LiveFigure

FEWEST_SAMPLES, MOST_SAMPLES = 3, 5
MOST_FORCED = 20_000  # settings, to which presets and choices may push a smaller budget


class Undrawable(Exception):
    """Why a figure cannot go on a site."""


def thinned(figure: LiveFigure, budget: int) -> tuple[LiveFigure, int]:
    """The figure with fewer stops, and its number of samples. Their product fits the budget.

    The default, the presets and the current setting are kept even if they exceed it.
    """
    samples = FEWEST_SAMPLES if figure.is_random else 1
    controls = {name: c.including(figure.values[name]) for name, c in figure.controls.items()}
    kept = {name: _needed(figure, name, control) for name, control in controls.items()}

    def size() -> int:
        return samples * math.prod(map(len, kept.values()))

    if size() > max(budget, MOST_FORCED):
        raise Undrawable(
            f"the presets and choices of {figure.name} alone combine into {size():,} settings, "
            f"and the budget is {budget:,}"
        )
    while growing := [
        name
        for name, places in kept.items()
        if controls[name].slides
        and len(places) < len(controls[name].values)
        and size() + size() // len(places) <= budget
    ]:
        name = min(growing, key=lambda name: len(kept[name]))
        kept[name].add(_next_stop(controls[name].values, kept[name]))
    if figure.is_random:
        samples = min(max(samples * budget // size(), samples), MOST_SAMPLES)

    thin = copy(figure)
    thin.controls = {
        name: replace(control, values=tuple(control.values[k] for k in sorted(kept[name])))
        for name, control in controls.items()
    }
    return thin, samples


def _needed(figure: LiveFigure, name: str, control: Control) -> set[int]:
    if not control.slides:
        return set(range(len(control.values)))
    settings = [figure.defaults, figure.values, *figure.presets.values()]
    return {control.values.index(setting[name]) for setting in settings if name in setting}


def _next_stop(stops: tuple[Any, ...], kept: set[int]) -> int:
    """An end of the slider, or else the roundest number near the middle of the widest gap."""
    if ends := {0, len(stops) - 1} - kept:
        return max(ends, key=lambda end: min(abs(end - k) for k in kept))
    low, high = max(pairwise(sorted(kept)), key=lambda gap: gap[1] - gap[0])
    margin = max(1, (high - low) // 3)

    def awkwardness(k: int) -> tuple[Any, ...]:
        _, digits, _ = Decimal(str(stops[k])).normalize().as_tuple()
        return len(digits), digits[-1] not in (0, 1, 5), abs(2 * k - low - high)

    return min(range(low + margin, high - margin + 1), key=awkwardness)
