"""For data whose inputs are the pixels of a square picture."""

import math

import numpy as np

from ann.data.dataset import Dataset
from ann.explanation.selection import Selection
from ann.figures.kit import palette
from ann.figures.kit.marks import Boxes, Drawing, Images, Size, Texts
from ann.figures.kit.palette import ACCENT, MUTED, PLUS, TEXT
from ann.figures.kit.scales import brief, drawable, label, largest, raised
from ann.figures.names import class_names
from ann.figures.scene import Scene

CAPTION = 22


def is_picture(data: Dataset) -> bool:
    pixels = data.X.shape[1]
    return pixels >= 64 and math.isqrt(pixels) ** 2 == pixels and 2 < data.classes <= 12


def picture_of(scene: Scene, x: float, y: float, pixels: float) -> Images:
    """Return the input of this step."""
    side = math.isqrt(len(scene.inputs))
    cells = palette.signed(scene.inputs, largest([scene.inputs]) or 1).reshape(1, side, side)
    return Images(x, y, pixels, pixels, cells, smooth=False)


def image_drawing(scene: Scene, size: Size) -> Drawing:
    """Draw the picture that goes in, beside a bar for each class that comes out."""
    names, K = class_names(scene.run.data), scene.record.K
    pixels = min(size.width * 0.44, size.height - 20)
    left, pitch = pixels + 40, min((size.height - 12) / len(names), 40)
    y = size.height / 2 + (np.arange(len(names)) - (len(names) - 1) / 2) * pitch
    is_true = scene.step.T[:, scene.sample] > 0.5 if scene.step else np.zeros(len(names), bool)
    drawing: Drawing = [
        picture_of(scene, 12 + pixels / 2, size.height / 2, pixels),
        Texts(left - 6, y, names, np.where(is_true, ACCENT, MUTED), align="right", bold=True),
    ]
    if scene.phase.knows_Y(K):
        Y = drawable(scene.record.Y[K][:, scene.sample])
        length = np.clip(Y, 0, 1) * (size.width - left - 48) + 1
        drawing.append(
            Boxes(left + length / 2, y, length, 0.7 * pitch, np.where(is_true, ACCENT, PLUS))
        )
        drawing.append(Texts(left + length + 4, y, [*map(brief, Y.tolist())], TEXT, align="left"))
    return drawing


def weight_images(scene: Scene, size: Size) -> Drawing:
    """Draw each first-layer neuron's weights as the picture that it looks for."""
    W = scene.W[1]
    x, y, pixels = _tiles(len(W), size)
    side, limit = math.isqrt(W.shape[1]), scene.scales.limit("weight images", largest([W]))
    cells = palette.signed(W[: len(x)], limit).reshape(-1, side, side)
    values = {"symbol": f"W{raised(1)}", "shown": len(x), "count": len(W), "limit": label(limit)}
    drawing: Drawing = [
        Images(x, y, pixels, pixels, cells, smooth=False),
        Texts(12, size.height - 12, [scene.words("views.weight_images", **values)], MUTED, "left"),
    ]
    k, i = scene.neuron
    if scene.selection and k == 1 and i < len(x):
        drawing.append(Boxes(x[i], y[i], pixels + 2, pixels + 2, stroke=ACCENT, stroke_width=3))
    return drawing


def weight_image_at(scene: Scene, size: Size, x: float, y: float) -> Selection | None:
    xs, ys, pixels = _tiles(scene.sizes[1], size)
    inside = np.flatnonzero(np.maximum(np.abs(xs - x), np.abs(ys - y)) <= pixels / 2)
    return Selection("neuron", 1, int(inside[0])) if len(inside) else None


def _tiles(count: int, size: Size) -> tuple[np.ndarray, np.ndarray, int]:
    """Return the centres and the side of the largest tiles that fit, or of as many as can be."""
    width, height = max(size.width - 20, 30), max(size.height - CAPTION, 30)
    pitches = (
        pitch for pitch in range(200, 28, -1) if (width // pitch) * (height // pitch) >= count
    )
    pitch = next(pitches, 28)
    rows, columns = np.divmod(
        np.arange(min(count, (width // pitch) * (height // pitch))), width // pitch
    )
    return 10 + (columns + 0.5) * pitch, (rows + 0.5) * pitch, pitch - 4
