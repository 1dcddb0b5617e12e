"""What a figure's controls offer. Each is a list of exact values, so nothing is ever rounded."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from decimal import Decimal
from numbers import Integral, Rational, Real
from typing import Any, Literal

import numpy as np

ROUND = "1 1.1 1.2 1.3 1.4 1.5 1.6 1.8 2 2.2 2.5 2.8 3 3.5 4 4.5 5 5.5 6 7 8 9"
SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
MOST_STOPS = 2_001


def readable(number: float) -> str:
    """2,500, 0.05 or 3×10⁹."""
    if number == 0 or 1e-4 <= abs(number) < 1e6:
        return f"{number + 0:,.10g}".replace("-", "−")
    digits, power = f"{Decimal(str(number)).normalize():e}".split("e")
    tens = "10" + str(int(power)).translate(SUPERSCRIPT)
    return tens if digits == "1" else f"{digits.replace('-', '−')}×{tens}"


@dataclass(frozen=True)
class Control:
    label: str
    default: Any
    values: tuple[Any, ...]
    kind: Literal["slider", "choice", "checkbox", "points"] = "slider"
    panel: str = ""  # where it can be dragged, and how
    place: str | Callable[..., Any] = ""
    names: tuple[str, ...] = ()  # of the options of a choice or a checkbox

    @property
    def slides(self) -> bool:
        return self.kind == "slider"

    def along(self, where: str, place: Callable[..., Any] | None = None) -> Control:
        """Let the slider be dragged in the picture, along an axis such as "left.x".

        Or name only the panel, and give a function from controls to the (x, y) of a handle.
        """
        panel, _, axis = where.partition(".")
        if not self.slides or axis not in (("",) if place else ("x", "y")):
            raise ValueError(
                f'{self.label}: a slider goes along "ax.x", "ax.y", or "ax" and a function'
            )
        return replace(self, panel=panel, place=place or axis)

    def index(self, option: Any) -> int:
        """By identity first, since `==` on arrays and tables is neither true nor false."""
        same = [k for k, value in enumerate(self.values) if value is option]
        try:
            return same[0] if same else self.values.index(option)
        except ValueError:
            options = ", ".join(self.names)
            raise ValueError(f"{self.label} must be one of {options}, not {option!r}") from None

    def check(self, value: Any) -> None:
        if self.kind == "points":
            _pairs(self.label, value)
        elif not self.slides:
            self.index(value)
        elif not isinstance(value, Real) or not self.values[0] <= value <= self.values[-1]:
            span = f"from {readable(self.values[0])} to {readable(self.values[-1])}"
            raise ValueError(f"{self.label} must be a number {span}, not {value!r}")

    def including(self, value: Any) -> Control:
        """The same control, with a stop at this value."""
        self.check(value)
        if self.kind == "points":
            placings = dict.fromkeys([*self.values, _pairs(self.label, value)])
            return replace(self, values=tuple(placings))
        if not self.slides or value in self.values:
            return self
        return replace(self, values=tuple(sorted({*self.values, value})))

    def text(self, value: Any) -> str:
        if self.kind == "points":
            return ", ".join(f"({readable(x)}, {readable(y)})" for x, y in value)
        if self.slides:
            return readable(value)
        k = self.index(value)  # a link finds an option by its text, so no two may share one
        return self.names[k] + f" {k + 1}" * (self.names.count(self.names[k]) > 1)


def slider(label: str, value: float, low: float, high: float, step: float | None = None) -> Control:
    """Evenly spaced stops: whole numbers if all arguments are, and otherwise about a hundred."""
    _check_range(label, low, high)
    whole, from_low = _are_whole(value, low, high, step or 1), step is not None
    if step is None and whole:
        step = 10 ** max(0, math.ceil(math.log10((high - low) / (MOST_STOPS - 1))))
    elif step is None:
        step = 10.0 ** round(math.log10((high - low) / 100))
    if not step > 0 or (high - low) / step >= MOST_STOPS:
        raise ValueError(f"{label}: step must be positive and give at most {MOST_STOPS:,} stops")
    start, end, stride = (Decimal(str(number)) for number in (low, high, step))
    first = start if from_low else stride * math.ceil(start / stride)  # round, whatever the ends
    stops = (first + k * stride for k in range(int((end - first) / stride) + 1))
    return _slider(label, value, [start, *stops, end], whole)


def log_slider(label: str, value: float, low: float, high: float, digits: str = ROUND) -> Control:
    """Stops at these digits times each power of ten: whole numbers if value, low and high are."""
    _check_range(label, low, high)
    if not 1e-40 <= low < high <= 1e40:
        raise ValueError(f"{label}: a log slider must lie between 1e-40 and 1e40")
    powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    stops = [Decimal(stop).scaleb(power) for power in powers for stop in digits.split()]
    start, end = Decimal(str(low)), Decimal(str(high))
    between = (stop for stop in stops if start < stop < end)
    return _slider(label, value, [start, *between, end], _are_whole(value, low, high))


def choice(label: str, options: Iterable[Any], value: Any = None) -> Control:
    """One of a few options. The first is the default, unless a value is given."""
    options = tuple({id(option): option for option in options}.values())  # each once
    if not options:
        raise ValueError(f"{label}: there are no options")
    default = options[0] if value is None else value
    names = tuple(map(_name, options))
    return Control(label, default, options, "choice", names=names).including(default)


def checkbox(label: str, value: bool = False) -> Control:
    return Control(label, bool(value), (False, True), "checkbox", names=("off", "on"))


def movable_points(label: str, value: Iterable[tuple[float, float]], on: str) -> Control:
    """Points that can be dragged anywhere on the panel `on`. They arrive as a tuple of pairs."""
    points = _pairs(label, value)
    return Control(label, points, (points,), "points", panel=on)


def sample_size(value: int = 100, low: int = 1, high: int = 10_000) -> Control:
    return log_slider("sample size m", value, low, high)


def accuracy(value: float = 0.1, low: float = 0.01, high: float = 0.5) -> Control:
    return log_slider("accuracy ε", value, low, high)


def confidence(value: float = 0.05, low: float = 1e-4, high: float = 0.5) -> Control:
    """The chance δ that a guarantee fails. Its confidence is 1 − δ."""
    return log_slider("failure chance δ", value, low, high)


def class_size(value: int = 1_000, low: int = 1, high: int = 10**12) -> Control:
    return log_slider("class size |H|", value, low, high)


def _name(option: Any) -> str:
    """A function goes by its name, and an array or a table by its kind."""
    unnamed = type(option).__name__ if getattr(option, "ndim", 0) else option
    return str(getattr(option, "__name__", unnamed))


def _are_whole(*numbers: Any) -> bool:
    """1e4 is a way to write 10,000, where 1.0 asks for fractions."""
    return all(isinstance(x, Integral) or (abs(x) >= 1e3 and x % 1 == 0) for x in numbers)


def _pairs(label: str, value: Any) -> tuple[tuple[float, float], ...]:
    try:
        return tuple((float(x), float(y)) for x, y in np.asarray_chkfinite(value, float))
    except TypeError, ValueError:
        raise ValueError(f"{label} must be pairs (x, y) of finite numbers, not {value!r}") from None


def _check_range(label: str, low: float, high: float) -> None:
    if not -math.inf < low < high < math.inf:
        raise ValueError(f"{label}: low and high must be finite, with low below high")


def _slider(label: str, value: float, stops: list[Decimal], whole: bool) -> Control:
    kind = int if whole else float
    default = kind(value if isinstance(value, Rational) else Decimal(str(value)))  # like the ends
    return Control(label, default, tuple(sorted(set(map(kind, stops))))).including(default)
