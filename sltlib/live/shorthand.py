"""`interact`'s short ways to write a control, so that its figures carry over."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import islice
from numbers import Real
from typing import Any

import numpy as np

from .controls import Control, checkbox, choice, slider

MOST_OPTIONS = 1_000


def as_control(name: str, given: Any, default: Any = None) -> Control:
    """A control as it is, or from a bool, (low, high[, step]), or options, which may be named."""
    match given:
        case Control():
            return given
        case bool() | np.bool_():
            return checkbox(name, bool(given))
        case tuple((low, high, *step)) if len(step) < 2 and all(isinstance(x, Real) for x in given):
            stops = slider(name, low, *given).values
            middle = stops[(len(stops) - 1) // 2]
            return slider(name, middle if default is None else default, low, high, *step)
        case Mapping():
            return _options(name, [(str(key), option) for key, option in given.items()], default)
        case str() | set():  # a set's order, and so its default, changes from run to run
            pass
        case Iterable() if getattr(given, "ndim", 1) == 1:
            return _options(name, given, default)
    raise ValueError(
        f"{name} must be a control, such as slider(...), (1, 100) or a list, "
        f"not {type(given).__name__}"
    )


def _options(name: str, given: Iterable[Any], default: Any) -> Control:
    options = list(islice(given, MOST_OPTIONS + 1))
    if len(options) > MOST_OPTIONS:
        raise ValueError(f"{name} has over {MOST_OPTIONS:,} options; a slider is (low, high)")
    if not options or not all(map(_is_named, options)):
        return choice(name, options, default)
    names, values = zip(*options, strict=True)
    control = choice(name, values, default)
    if len(control.values) < len(names):
        raise ValueError(f"{name} gives one option two names; keep one of them")
    return replace(control, names=names)


def _is_named(option: Any) -> bool:
    return isinstance(option, tuple | list) and len(option) == 2 and isinstance(option[0], str)
