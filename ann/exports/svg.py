"""A drawing's marks as an SVG file. It shows what `ann/ui/stage/browser/canvas.js` paints."""

import io
import re
from base64 import b64encode
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element, tostring

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image

from ann.figures.kit import marks
from ann.figures.kit.marks import FONT_SIZE, Drawing, Mark, Size, text_width
from ann.figures.kit.palette import NO_INK, PANEL, Palette

FONT = "'Source Sans 3', Calibri, Arial, sans-serif"  # the page's own is on few computers
BASELINE = 5  # below a text's middle. Slide programs ignore `dominant-baseline`.
ALIGNMENTS = {"left": ("start", 0), "center": ("middle", 0.5), "right": ("end", 1)}
NAMESPACES = {"xmlns": "http://www.w3.org/2000/svg", "xmlns:xlink": "http://www.w3.org/1999/xlink"}
NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def svg(drawing: Drawing, size: Size, palette: Palette) -> str:
    width, height = size
    root = _element("svg", width=width, height=height, viewBox=f"0 0 {width} {height}")
    root.attrib |= NAMESPACES | {"font-family": FONT, "font-size": str(FONT_SIZE)}
    root.append(_element("rect", width=width, height=height, fill=palette.css(PANEL)))
    for mark in drawing:
        root.extend(_shapes(mark, palette))
    return tostring(root, encoding="unicode")


def _shapes(mark: Mark, palette: Palette) -> Iterator[Element]:
    """Pulses are motion, so a still picture has none."""
    match mark:
        case marks.Lines():
            yield from _lines(mark, palette)
        case marks.Path():
            yield _path(mark, palette)
        case marks.Boxes():
            yield from _boxes(mark, palette)
        case marks.Texts():
            yield from _texts(mark, palette)
        case marks.Images():
            yield from _images(mark, palette)


def _lines(mark: marks.Lines, palette: Palette) -> Iterator[Element]:
    fields = mark.x, mark.y, mark.to_x, mark.to_y, mark.ink, mark.width, mark.opacity
    for x, y, to_x, to_y, ink, width, opacity, dashed in _each(*fields, mark.dashed):
        pen = {"stroke": palette.css(ink), "stroke_width": width, "stroke_opacity": opacity}
        pen |= {"stroke_dasharray": "7 3"} if dashed else {}
        yield _element("line", x1=x, y1=y, x2=to_x, y2=to_y, **pen)


def _path(mark: marks.Path, palette: Palette) -> Element:
    points = " ".join(f"{x:.2f},{y:.2f}" for x, y in _each(mark.x, mark.y))
    pen = {"stroke": palette.css(mark.ink), "stroke_width": mark.width, "stroke_linejoin": "round"}
    return _element("polyline", points=points, fill="none", **pen)


def _boxes(mark: marks.Boxes, palette: Palette) -> Iterator[Element]:
    fields = mark.x, mark.y, mark.width, mark.height, mark.rounding
    for *box, fill, stroke, width in _each(*fields, mark.fill, mark.stroke, mark.stroke_width):
        inks = {"fill": _colour(fill, palette), "stroke": _colour(stroke, palette)}
        yield _element("rect", **_around(*box[:4]), rx=box[4], **inks, stroke_width=width)


def _texts(mark: marks.Texts, palette: Palette) -> Iterator[Element]:
    anchor, share = ALIGNMENTS[mark.align]
    style = {"text_anchor": anchor, "font_weight": 600 if mark.bold else 400}
    for x, y, ink, place in _each(mark.x, mark.y, mark.ink, range(len(mark.text))):
        if not (text := NOT_IN_XML.sub(" ", mark.text[place])):
            continue
        if mark.backing != NO_INK:
            width = text_width(text)
            box = _around(x + (0.5 - share) * width, y, width + 6, 16)
            yield _element("rect", **box, rx=5, fill=palette.css(mark.backing))
        element = _element("text", x=x, y=y + BASELINE, fill=palette.css(ink), **style)
        element.text = text
        yield element


def _images(mark: marks.Images, palette: Palette) -> Iterator[Element]:
    """Cells are enlarged here, because programs differ on whether they blur a small picture."""
    resampling = Image.Resampling.BILINEAR if mark.smooth else Image.Resampling.NEAREST
    pixels = (max(round(2 * mark.width), 1), max(round(2 * mark.height), 1))
    for x, y, place in _each(mark.x, mark.y, range(len(mark.cells))):
        png = io.BytesIO()
        picture = Image.fromarray(palette.table[mark.cells[place]])
        picture.resize(pixels, resampling).save(png, "PNG")
        box = _around(x, y, mark.width, mark.height)
        element = _element("image", **box, preserveAspectRatio="none")
        element.set("xlink:href", f"data:image/png;base64,{b64encode(png.getvalue()).decode()}")
        yield element


def _each(*fields: ArrayLike) -> Iterator[tuple[Any, ...]]:
    """Yield each shape's values. A field holds a value per shape, or one for all."""
    columns = np.broadcast_arrays(*map(np.atleast_1d, fields))
    return zip(*(column.tolist() for column in columns), strict=True)


def _around(x: float, y: float, width: float, height: float) -> dict[str, float]:
    width, height = abs(width), abs(height)
    return {"x": x - width / 2, "y": y - height / 2, "width": width, "height": height}


def _colour(ink: int, palette: Palette) -> str:
    return "none" if ink == NO_INK else palette.css(ink)


def _element(tag: str, **attributes: object) -> Element:
    def written(value: object) -> str:
        return f"{round(value, 2):g}" if isinstance(value, float) else str(value)

    return Element(tag, {name.replace("_", "-"): written(v) for name, v in attributes.items()})
