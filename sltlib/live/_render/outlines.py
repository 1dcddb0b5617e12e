"""Matplotlib's paths, texts, colours and images, as the strings that SVG needs."""

from base64 import b64encode
from functools import lru_cache
from io import BytesIO
from typing import Any

import numpy as np
from matplotlib.cbook import is_math_text
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from PIL import Image

from .private import path_to_bytes


def outline(path: Path, transform: Any = None, clip: Any = None, digits: int = 2) -> str:
    codes = [b"M", b"L", b"Q", b"C", b"z"]
    simplify = clip is not None and path.should_simplify
    data = path_to_bytes(path, transform, clip, simplify, None, digits, codes, False).decode()
    if "Q" not in data and "C" not in data:
        data = data.replace("\nL ", "")  # a bare pair of numbers continues a line
    return data.replace("\n", "")


def stamped(shape: str, points: Any) -> str:
    """The path that draws a shape, given in relative moves, from each of the points."""
    starts = outline(Path(points, np.full(len(points), Path.MOVETO)), digits=1)
    return "".join(f"M{start.strip()}{shape}" for start in starts.split("M")[1:])


def polygon(path: Any, transform: Any) -> Any:
    """The corners, or None unless this is one closed polygon."""
    codes = [Path.MOVETO, *[Path.LINETO] * (len(path) - 2), Path.CLOSEPOLY]
    return transform.transform(path.vertices)[:-1] if np.array_equal(path.codes, codes) else None


def circle_radius(path: Path, transform: Any) -> float:
    """Zero, unless this is a circle about the origin. Browsers paint those twice as fast."""
    unit = np.asarray(Path.unit_circle().vertices)
    if np.shape(path.vertices) != unit.shape:
        return 0
    points = transform.transform(path.vertices)
    radius = float(np.hypot(*points[0]))
    return radius if np.abs(points - radius * unit).max() < 1e-6 else 0


@lru_cache(maxsize=256)
def glyphs(text: str, font: FontProperties, ismath: Any) -> tuple[Path, float]:
    """The shape of a text in points, and its width. The browser needs no font for it."""
    vertices, codes = text_to_path.get_text_path(font, text, ismath)
    points = np.reshape(vertices, (-1, 2)) * font.get_size_in_points() / text_to_path.FONT_SCALE
    return Path(points, codes), points[:, 0].max(initial=0)


@lru_cache(maxsize=256)
def text_width(text: str, size: float) -> float:
    return glyphs(text, FontProperties(size=size), is_math_text(text))[1]


@lru_cache(maxsize=1024)
def paint(role: str, red: float, green: float, blue: float, alpha: float = 1) -> str:
    """The attributes of a fill or a stroke. The dark theme finds its greys by the colour alone."""
    colour = bytes(round(255 * part) for part in (red, green, blue)).hex()
    return f'{role}="#{colour}"' + (f' {role}-opacity="{alpha:.3g}"' if alpha < 1 else "")


def png_address(image: Image.Image, **options: Any) -> str:
    image.save(file := BytesIO(), "png", **options)
    return "data:image/png;base64," + b64encode(file.getvalue()).decode()
