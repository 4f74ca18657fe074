"""The S vectors as bars: every layer on one scale, so that a vanishing S looks it."""

import math
from typing import NamedTuple

import numpy as np

from ann.arrays import Floats
from ann.explanation.numbers import number
from ann.explanation.selection import Selection
from ann.figures.kit import charts
from ann.figures.kit.charts import Figure, Part
from ann.figures.kit.marks import Size
from ann.figures.kit.scales import TINY, brief, drawable, label, largest, raised
from ann.figures.kit.windows import GAP, hidden_by, windows
from ann.figures.scene import Scene

NARROWEST_BAR, WIDEST_BAR = 3.5, 26
MOST_DECADES = 30


class _Bars(NamedTuple):
    """Where the bars stand. Layer k has the stretch of the x axis from k − ½ to k + ½."""

    margins: charts.Margins
    slot: float  # pixels per layer
    shown: dict[int, tuple[int, ...]]
    pitch: float
    x: dict[int, Floats]


def signals_figure(scene: Scene, size: Size) -> Figure:
    bars, palette, step = _bars(scene, size), scene.palette, scene.step
    known = {k: S[:, scene.sample] for k, S in (step.S if step else {}).items()}
    y_axis, height_of = _scale(scene, known, size)
    known = {k: S for k, S in known.items() if scene.phase.knows_S(k)}

    places = [(k, i) for k in known for i in bars.shown[k]]
    values = np.array([0.0 if i == GAP else known[k][i] for k, i in places])
    trace: Part = {
        "type": "bar",
        "x": np.concatenate([np.empty(0), *(bars.x[k] for k in known)]),
        "y": height_of(values),
        "width": 0.84 * bars.pitch,
        "customdata": values,
        "marker": {"color": [palette.minus if S < 0 else palette.plus for S in values.tolist()]},
        "hovertemplate": "%{customdata:.4g}<extra></extra>",
    }
    gaps = [x for k in known for x, i in zip(bars.x[k], bars.shown[k], strict=True) if i == GAP]
    notes: Part = {"type": "scatter", "mode": "text", "x": gaps, "y": [0] * len(gaps), "text": "⋮"}
    notes |= {"textposition": "top center", "hoverinfo": "skip"}

    layers = list(bars.shown)
    captions = [_caption(scene, k, known.get(k), bars.slot) for k in layers]
    x_axis = charts.axis(0.5, len(layers) + 0.5, [*map(float, layers)], captions, tickangle=0)
    x_axis["tickfont"] = {"color": palette.text}
    y_axis |= charts.grid(palette) | {"zeroline": True, "zerolinecolor": palette.outline}
    if not known:
        middle, hint = (len(layers) + 1) / 2, scene.words("views.no_S_yet")
        notes |= {"x": [middle], "y": [0], "text": hint}
    elif height_of.floor is not None and not scene.hurried:  # or a collapse would look mild
        sides = ["top center"] * len(gaps) + ["bottom right"]
        notes |= {"x": [*gaps, 0.55], "y": [0] * len(gaps) + [y_axis["range"][1]]}
        notes |= {"text": ["⋮"] * len(gaps) + [scene.words("views.log")], "textposition": sides}
    traces = [trace, notes] if notes["x"] else [trace]
    shapes = _highlights(scene, bars)
    return charts.figure(
        traces, palette, size, bars.margins, xaxis=x_axis, yaxis=y_axis, shapes=shapes
    )


def signal_at(scene: Scene, size: Size, x: float, y: float) -> Selection | None:
    bars = _bars(scene, size)
    along = (x - bars.margins.left) / bars.slot + 0.5
    k = round(along)
    if k not in bars.shown:
        return None
    return Selection("neuron", k, hidden_by(bars.shown[k], int(np.abs(bars.x[k] - along).argmin())))


def _bars(scene: Scene, size: Size) -> _Bars:
    layers = len(scene.sizes) - 1
    slot = (size.width - 68) / layers
    margins = charts.Margins(
        left=56, right=12, bottom=24 if slot >= 104 else 42 if slot >= 52 else 60
    )
    room = int(0.84 * slot / NARROWEST_BAR)
    shown = dict(enumerate(windows(scene.sizes, room, scene.selection)[1:], start=1))
    pitch = min(0.84 / max(map(len, shown.values())), WIDEST_BAR / slot)
    x = {k: k + (np.arange(len(row)) - (len(row) - 1) / 2) * pitch for k, row in shown.items()}
    return _Bars(margins, slot, shown, pitch, x)


def _scale(scene: Scene, S: dict[int, Floats], size: Size) -> "tuple[Part, _Height]":
    """Choose a linear axis, or one in powers of ten when the layers are far apart in size."""
    # Samples differ widely. When they fly by, only a scale for all of them can stand still.
    basis = scene.survey.S if scene.hurried or not S else S
    tops = [top for layer in basis.values() if (top := largest([layer])) > TINY] or [1.0]
    if scene.hurried:  # once most samples are learned, their S is far below the worst one's
        typical = np.median(drawable(np.abs(basis[len(basis)]).max(axis=0)))
        tops.append(max(float(typical), 1e-9 * max(tops)))
    limit = scene.scales.limit("S", max(tops), slack=6 if scene.hurried else 3)
    far_apart = scene.scales.is_on("S in decades", max(tops) / min(tops), 40, 15)
    if scene.options.signals == "linear" or (scene.options.signals == "auto" and not far_apart):
        values = [-limit, 0.0, limit]
        axis = charts.axis(-1.04 * limit, 1.04 * limit, values, [label(v) for v in values])
        return axis, _Height(None)

    top = math.ceil(math.log10(limit))
    floor = math.floor(math.log10(scene.scales.limit("least S", min(tops), slack=100))) - 3
    floor = max(floor, top - MOST_DECADES)
    every = math.ceil((top - floor) / max(size.height // 80, 1))
    powers = [power for power in range(top, floor, -every) if power - floor >= every / 2]
    values = [0.0, *(sign * float(power - floor) for power in powers for sign in (1, -1))]
    texts = ["0", *(label(sign * 10.0**power) for power in powers for sign in (1, -1))]
    reach = 1.04 * (top - floor)
    return charts.axis(-reach, reach, values, texts), _Height(floor)


class _Height(NamedTuple):
    """A bar's height: the value itself, or its sign times its powers of ten above a floor."""

    floor: int | None

    def __call__(self, values: Floats) -> Floats:
        if self.floor is None:
            return drawable(values)
        decades = np.log10(np.maximum(np.abs(values), 10.0**self.floor)) - self.floor
        return np.asarray(np.sign(values) * decades)


def _caption(scene: Scene, k: int, S: Floats | None, slot: float) -> str:
    """Name a layer and give its norm, on more lines as the layers crowd."""
    layer = scene.notation.layer(k)
    norm = None if S is None else math.hypot(*S.tolist())
    if norm and scene.hurried:  # more digits would be a blur, and Plotly measures each new label
        norm = float(f"{norm:.0e}")
    if slot >= 52:
        value = "" if norm is None else label(norm) if scene.hurried else number(norm, 3)
        return f"‖S{raised(layer)}‖{' ' if slot >= 104 else '<br>'}{value}"
    return f"<b>{layer}</b><br>{'' if k % 2 else '<br>'}{'' if norm is None else brief(norm)}"


def _highlights(scene: Scene, bars: _Bars) -> list[Part]:
    shapes = []
    if scene.phase.kind == "backward":
        k, wash = scene.phase.layer, {"fillcolor": scene.palette.accent_wash, "layer": "below"}
        band = charts.outline(k - 0.48, k + 0.48, 0, 1, scene.palette)
        shapes.append(band | wash | {"yref": "paper", "line": {"width": 0}})
    if scene.selection and scene.selection.k > 0:
        k, half = scene.selection.k, max(bars.pitch / 2, 3 / bars.slot)
        x = float(bars.x[k][bars.shown[k].index(scene.selection.i)])
        frame = charts.outline(x - half, x + half, 0, 1, scene.palette)
        shapes.append(frame | {"yref": "paper", "line": frame["line"] | {"width": 2}})
    return shapes
