"""The network graph: nodes that hold Y, their S beside them, and the targets."""

import numpy as np

from ann.explanation.numbers import number
from ann.explanation.selection import Selection
from ann.figures.kit import palette
from ann.figures.kit.marks import LETTER_WIDTH, Boxes, Drawing, Images, Size, Texts, cut, text_width
from ann.figures.kit.palette import ACCENT, ACCENT_WASH, MUTED, OUTLINE, PANEL, WARNING
from ann.figures.kit.scales import brief, drawable
from ann.figures.kit.windows import GAP
from ann.figures.names import input_names
from ann.figures.panels.graph_edges import draw_edges, draw_pulses, edge_weights
from ann.figures.panels.graph_layout import BIAS_WIDTH, S_WIDTH, TARGET_WIDTH, Layout, graph_layout
from ann.figures.panels.pictures import is_picture, picture_of
from ann.figures.panels.plane import is_plane, responses
from ann.figures.scene import Scene

WIDEST_NAME = 96


def layout_of(scene: Scene, size: Size) -> Layout:
    longest = max(map(text_width, input_names(scene)), default=0)
    names = min(longest + 6 * bool(longest), WIDEST_NAME, size.width / 8)
    if is_picture(scene.run.data):
        names = min(WIDEST_NAME, size.width / 8)
    maps = scene.options.response_maps and is_plane(scene.run.data)
    return graph_layout(scene.sizes, size, scene.selection, names, maps)


def graph_drawing(scene: Scene, size: Size) -> Drawing:
    layout = layout_of(scene, size)
    weights = edge_weights(scene, layout.edges)
    return [
        *_spotlight(scene, layout, size),
        *draw_edges(scene, layout.edges, weights),
        *_fixtures(scene, layout),
        *_nodes(scene, layout),
        *_S_labels(scene, layout),
        *_targets(scene, layout),
        *draw_pulses(scene, layout, weights),
    ]


def graph_selection_at(scene: Scene, size: Size, x: float, y: float) -> Selection | None:
    return layout_of(scene, size).selection_at(x, y)


def _spotlight(scene: Scene, layout: Layout, size: Size) -> Drawing:
    """Light the layer that is being computed, or the targets for the loss."""
    if scene.phase.kind in ("ready", "update"):
        return []
    x, width = layout.columns[scene.phase.layer].x, layout.node_width + 16
    if scene.phase.kind == "loss":
        x, width = layout.target_x, TARGET_WIDTH - 6
    top, bottom = layout.top - 2, layout.bias_y - 11
    return [Boxes(x, (top + bottom) / 2, width, bottom - top, ACCENT_WASH, rounding=12)]


def _fixtures(scene: Scene, layout: Layout) -> Drawing:
    """Draw the bias nodes, the ellipses and the inputs' names."""
    xs = [column.x for column in layout.columns[:-1]]
    gaps = [(c.x, c.places[n]) for c in layout.columns for n, i in enumerate(c.shown) if i == GAP]
    drawing: Drawing = [
        Boxes(xs, layout.bias_y, BIAS_WIDTH, 19, PANEL, OUTLINE, rounding=5),
        Texts(xs, layout.bias_y, ["+1"] * len(xs), MUTED),
        Texts([x for x, _ in gaps], [y for _, y in gaps], ["⋮"] * len(gaps), bold=True),
    ]
    inputs = layout.columns[0]
    right = inputs.x - layout.node_width / 2 - 6
    if is_picture(scene.run.data):
        x, y, side = right / 2 + 3, float(inputs.places.mean()), right - 10
        drawing += [picture_of(scene, x, y, side), Boxes(x, y, side, side, stroke=OUTLINE)]
    elif names := input_names(scene):
        shown = [cut(_telling(names[i], right), right) for i in inputs.neurons]
        drawing.append(Texts(right, inputs.y, shown, MUTED, align="right"))
    return drawing


def _telling(name: str, pixels: float) -> str:
    """Of a long `column=category`, the column gives way: the category sets the input apart."""
    column, equals, category = name.partition("=")
    left = pixels - text_width(equals + category)
    return cut(column, left) + equals + category if left > 2 * LETTER_WIDTH else category or name


def _nodes(scene: Scene, layout: Layout) -> Drawing:
    columns, side = layout.columns, layout.map_width
    places = [(k, i) for k, column in enumerate(columns) for i in column.neurons.tolist()]
    x = np.array([columns[k].x for k, _ in places])
    y = np.concatenate([column.y for column in columns])
    known = np.array([scene.phase.knows_Y(k) for k, _ in places])
    Y = np.concatenate([scene.record.Y[k][c.neurons, scene.sample] for k, c in enumerate(columns)])

    fill = palette.signed(drawable(Y))
    texts = [
        brief(value) if is_known else "" for value, is_known in zip(Y.tolist(), known, strict=True)
    ]
    ink = palette.legible_on(fill)
    fill[~known] = PANEL
    is_backward = scene.phase.kind == "backward"
    if scene.step and is_backward and _S_place(layout, scene.phase.layer) == "inside":
        for n, (k, i) in enumerate(places):
            if k == scene.phase.layer:
                texts[n], fill[n], ink[n] = brief(scene.step.S[k][i, scene.sample]), ACCENT, PANEL

    marked = set(scene.diagnosis.neurons) if scene.diagnosis else set()
    chosen = scene.selection and scene.selection.kind == "neuron" and scene.neuron
    stroke = [ACCENT if p == chosen else WARNING if p in marked else OUTLINE for p in places]
    stroke_width = [1 if ink == OUTLINE else 3 if ink == ACCENT else 2 for ink in stroke]
    width, height = layout.node_width, layout.node_height
    rounding = 4 if side else height / 2
    drawing: Drawing = [Boxes(x, y, width, height, fill, stroke, stroke_width, rounding)]
    if side:
        cells = responses(scene, [column.neurons for column in columns], pixels=side)
        centres = x - (width - side) / 2 + 1
        drawing.append(Boxes(centres, y, side - 2, side - 2, PANEL, rounding=2))
        drawing.append(Images(centres, y, side - 4, side - 4, cells))
    return [*drawing, Texts(x + side / 2 - bool(side), y, texts, ink)]


def _S_place(layout: Layout, k: int) -> str:
    """S goes under its node. In a crowded layer it shows only in its phase, where there is room."""
    if layout.columns[k].row_pitch >= layout.node_height + 18 and layout.pitch >= 84:
        return "under"
    if k == len(layout.columns) - 1:
        return "column" if layout.has_S_column else "inside"
    return "beside" if layout.pitch >= layout.node_width + 84 else "inside"


def _S_labels(scene: Scene, layout: Layout) -> Drawing:
    drawing: Drawing = []
    for k, column in enumerate(layout.columns):
        place = _S_place(layout, k)
        if not scene.step or not scene.phase.knows_S(k) or place == "inside":
            continue
        values = [number(S) for S in scene.step.S[k][column.neurons, scene.sample].tolist()]
        named = [f"S {value}" for value in values]
        if place == "under":
            y = column.y + layout.node_height / 2 + 10
            drawing.append(Texts(column.x, y, named, ACCENT, bold=True, backing=PANEL))
        elif place == "column":
            x = layout.target_x + (TARGET_WIDTH + S_WIDTH) / 2 - 2
            y = np.append(layout.top - 15, column.y)
            drawing.append(Texts(x, y, ["S", *values], ACCENT, bold=True))
        elif scene.phase.layer == k:
            x = column.x - layout.node_width / 2 - 10
            drawing.append(Texts(x, column.y, named, ACCENT, "right", bold=True, backing=PANEL))
    return drawing


def _targets(scene: Scene, layout: Layout) -> Drawing:
    if not scene.step:
        return []
    output = layout.columns[-1]
    targets = [brief(T) for T in scene.step.T[output.neurons, scene.sample].tolist()]
    y = np.append(layout.top - 15, output.y)
    return [Texts(layout.target_x, y, [scene.words("views.target"), *targets], MUTED)]
