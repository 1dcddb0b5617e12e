"""A matplotlib renderer that writes short SVG quickly, and can repeat what it has drawn before."""

import math
import zlib
from collections.abc import Callable, Hashable
from typing import Any

import numpy as np
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_rgba
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D
from PIL import Image

from .outlines import circle_radius, glyphs, outline, paint, png_address, polygon, stamped

MOST_REMEMBERED = 64


class Renderer(RendererBase):
    """Collects pieces of SVG in matplotlib's coordinates: points, with y upwards."""

    def __init__(self, width: float, height: float) -> None:
        super().__init__()
        self.width, self.height = width, height
        self.memory: dict[Hashable, tuple[str, list[list[float]]]] = {}
        self.begin()

    def begin(self) -> None:
        self.pieces: list[str] = []
        self.defined: set[str] = set()
        self.text_corners: list[list[float]] = []

    def repeat(self, key: Hashable, draw: Callable[[Any], None], any_order: bool) -> None:
        """Draw something, or repeat what was last drawn under this key."""
        if key not in self.memory:
            so_far = self.pieces, self.defined, self.text_corners
            self.begin()
            draw(self)
            pieces = _merged(self.pieces) if any_order else self.pieces
            self.memory[key] = "".join(pieces), self.text_corners
            self.pieces, self.defined, self.text_corners = so_far
        piece, corners = self.memory[key] = self.memory.pop(key)  # now the most recently used
        if len(self.memory) > MOST_REMEMBERED:
            del self.memory[next(iter(self.memory))]
        self.pieces.append(piece)
        self.text_corners += corners

    def draw_path(self, gc: Any, path: Path, transform: Any, rgbFace: Any = None) -> None:
        is_line = rgbFace is None and gc.get_hatch() is None
        if is_line and not gc.get_linewidth():
            return
        clip = (0, 0, self.width, self.height) if is_line else None
        self._add(gc, f'<path {self._paint(gc, rgbFace)} d="{outline(path, transform, clip)}"/>')

    def draw_markers(
        self,
        gc: Any,
        marker_path: Any,
        marker_trans: Any,
        path: Any,
        trans: Any,
        rgbFace: Any = None,
    ) -> None:
        xy = trans.transform(path.vertices)
        xy = xy[(np.abs(xy) < 4 * self.width).all(axis=1)]  # also drops NaN
        if not len(xy):
            return
        if len(xy) == 1:
            place = Affine2D(marker_trans.get_matrix().copy()).translate(*xy[0])
            return self.draw_path(gc, marker_path, place, rgbFace)
        dots = _is_solid(gc, rgbFace) and self._as_one_path(gc, marker_path, marker_trans, xy)
        if dots:
            return self._add(gc, dots)
        shape = self._marker(gc, marker_path, marker_trans, rgbFace)
        marker = self._define("marker", 'overflow="visible" markerUnits="userSpaceOnUse"', shape)
        # One element carries all the markers, on the inner vertices of an invisible line.
        through = outline(Path(np.vstack([(0, 0), xy, (0, 0)])), digits=1)
        self._add(gc, f'<path fill="none" marker-mid="{marker}" d="{through}"/>')

    def draw_path_collection(self, gc: Any, *args: Any, **kwargs: Any) -> None:
        master, paths, scales, offsets, offset_transform, faces, edges, widths, dashes = args[:9]
        alike = len(paths) == len(scales) == len(widths) == len(dashes) == 1 and not dashes[0][1]
        if not (alike and len(offsets) > 1 and len(faces) and gc.get_hatch() is None):
            return super().draw_path_collection(gc, *args, **kwargs)
        # A scatter plot whose points differ only in colour.
        radius = circle_radius(paths[0], scale := Affine2D(scales[0]) + master)
        dot = (
            f'circle r="{radius:.2f}" cx="{{}}" cy="{{}}"'
            if radius
            else f'path d="{outline(paths[0], scale)}" transform="translate({{}} {{}})"'
        )
        xy = np.ma.filled(offset_transform.transform(offsets), np.nan).round(2).tolist()
        faces, edges = faces.tolist(), edges.tolist() or [(0, 0, 0, 0)]
        dots = "".join(
            f"<{dot.format(x, y)} "
            f"{paint('fill', *faces[k % len(faces)])} {paint('stroke', *edges[k % len(edges)])}/>"
            for k, (x, y) in enumerate(xy)
            if math.isfinite(x + y)
        )
        self._add(gc, f'<g stroke-width="{widths[0]}" stroke-linejoin="round">{dots}</g>')

    def draw_text(
        self, gc: Any, x: float, y: float, s: str, prop: Any, angle: float, ismath: Any = False,
        mtext: Any = None,
    ) -> None:  # fmt: skip
        shape, width = glyphs(s, prop.copy(), ismath)
        place, size = Affine2D().rotate_deg(angle).translate(x, y), prop.get_size_in_points()
        self._add(gc, f'<path {paint("fill", *gc.get_rgb())} d="{outline(shape, place)}"/>')
        if gc.get_clip_rectangle() is None:
            corners = [(across, up * size) for across in (0, width) for up in (-0.25, 0.8)]
            self.text_corners += place.transform(corners).tolist()

    def draw_image(self, gc: Any, x: float, y: float, im: Any, transform: Any = None) -> None:
        if not im.size:
            return
        height, width = im.shape[:2]
        if transform is None:  # already resampled, at our magnification
            place, style = Affine2D().scale(1 / self.get_image_magnification()), ""
        else:
            place = Affine2D().scale(1 / width, 1 / height) + transform
            style = f'opacity="{gc.get_alpha()}" style="image-rendering:pixelated"'
        columns = (place + Affine2D().translate(x, y)).get_matrix()[:2].T
        matrix = " ".join(f"{entry:.6g}" for entry in columns.flat)
        source = png_address(Image.fromarray(im), compress_level=1)
        size = f'width="{width}" height="{height}" transform="matrix({matrix})"'
        self._add(gc, f'<g><image href="{source}" {size} {style}/></g>')

    def get_text_width_height_descent(self, s: str, prop: Any, ismath: Any) -> Any:
        return text_to_path.get_text_width_height_descent(s, prop, ismath)

    def flipy(self) -> bool:
        return False

    def get_canvas_width_height(self) -> tuple[float, float]:
        return self.width, self.height

    def get_image_magnification(self) -> float:
        return 2

    def option_scale_image(self) -> bool:
        return True

    def _as_one_path(self, gc: Any, path: Path, transform: Any, xy: Any) -> str:
        """Solid discs or polygons at these points. A browser paints each marker on its own."""
        if radius := circle_radius(path, transform):  # the round ends of a line of no length
            pen = f'stroke-width="{2 * radius + gc.get_linewidth():g}" stroke-linecap="round"'
            ink, data = f'fill="none" {paint("stroke", *gc.get_rgb())} {pen}', stamped("h0", xy)
        elif (corners := polygon(path, transform)) is not None:
            sides = " ".join(f"{step:g}" for step in np.diff(corners, axis=0).round(2).flat)
            ink, data = self._paint(gc, gc.get_rgb()), stamped(f"l{sides}z", xy + corners[0])
        else:
            return ""
        return f'<path {ink} d="{data}"/>'

    def _marker(self, gc: Any, path: Path, transform: Any, face: Any) -> str:
        if radius := circle_radius(path, transform):
            return f'<circle r="{radius:g}" {self._paint(gc, face)}/>'
        return f'<path d="{outline(path, transform)}" {self._paint(gc, face)}/>'

    def _add(self, gc: Any, element: str) -> None:
        path, transform = gc.get_clip_path()
        if path is not None:
            edge = outline(path, transform)
        elif (box := gc.get_clip_rectangle()) is not None:
            (left, bottom), (right, top) = box.get_points().tolist()
            edge = f"M{left:.2f} {bottom:.2f}H{right:.2f}V{top:.2f}H{left:.2f}z"
        else:
            return self.pieces.append(element)
        clip = self._define("clipPath", "", f'<path d="{edge}"/>')
        tag = "<path" if element.startswith("<path") else "<g"
        self.pieces.append(f'{tag} clip-path="{clip}"{element.removeprefix(tag)}')

    def _define(self, tag: str, attributes: str, content: str) -> str:
        name = f"@{zlib.crc32(content.encode()):x}"  # the viewer puts its own name for the @
        if name not in self.defined:
            self.defined.add(name)
            self.pieces.append(f'<{tag} id="{name}" {attributes}>{content}</{tag}>')
        return f"url(#{name})"

    def _paint(self, gc: Any, face: Any) -> str:
        if face is not None and gc.get_forced_alpha():
            face = (*face[:3], gc.get_alpha())
        fill = 'fill="none"' if face is None else paint("fill", *face)
        if gc.get_hatch() is not None:
            ink, lines = gc.get_hatch_color(), gc.get_hatch_path()
            tile = (
                f'<rect width="73" height="73" {fill}/><path {paint("fill", *ink)} '
                f'{paint("stroke", *ink)} stroke-width="{gc.get_hatch_linewidth()}" '
                f'd="{outline(lines, Affine2D().scale(72))}"/>'
            )
            grid = f'patternUnits="userSpaceOnUse" y="{self.height}" width="72" height="72"'
            fill = f'fill="{self._define("pattern", grid, tile)}"'
        if not gc.get_linewidth():
            return fill
        cap = gc.get_capstyle().replace("projecting", "square")
        style = (
            f'{fill} {paint("stroke", *gc.get_rgb())} stroke-width="{gc.get_linewidth():g}" '
            f'stroke-linecap="{cap}" stroke-linejoin="{gc.get_joinstyle()}"'
        )
        offset, dashes = gc.get_dashes()
        if dashes is not None:
            lengths = " ".join(f"{length:g}" for length in dashes)
            style += f' stroke-dasharray="{lengths}" stroke-dashoffset="{offset:g}"'
        return style


def _is_solid(gc: Any, face: Any) -> bool:
    """Whether face and edge are one opaque colour, so that it cannot show which lies on top."""
    return face is not None and to_rgba(face) == gc.get_rgb() and gc.get_rgb()[3] == 1


def _merged(pieces: list[str]) -> list[str]:
    """One path for each style. The browser pays by the element, in every frame."""
    outlines: dict[str, str] = {}
    for piece in pieces:
        if piece.startswith("<path"):
            style, _, data = piece.removesuffix('"/>').partition(' d="')
            outlines[style] = outlines.get(style, "") + data
    others = [piece for piece in pieces if not piece.startswith("<path")]
    return others + [f'{style} d="{data}"/>' for style, data in outlines.items()]
