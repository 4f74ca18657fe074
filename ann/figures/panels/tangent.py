"""A neuron's point on its activation curve, with the tangent whose slope scales its S."""

import numpy as np

from ann.core.activations import ACTIVATIONS
from ann.figures.kit.axes import Axes, span_of
from ann.figures.kit.marks import Drawing, Path, Size, dots
from ann.figures.kit.palette import ACCENT, MUTED, PANEL
from ann.figures.kit.scales import drawable, round_up
from ann.figures.scene import Scene


def has_curve(scene: Scene) -> bool:
    """Inputs have no activation, and a softmax is no function of one neuron's net."""
    is_neuron = scene.selection is not None and scene.selection.kind == "neuron"
    return is_neuron and scene.record.activations.get(scene.neuron[0]) in ACTIVATIONS


def tangent_drawing(scene: Scene, size: Size) -> Drawing:
    k, i = scene.neuron
    activation = ACTIVATIONS[scene.record.activations[k]]
    net, Y = (float(drawable(v[k][i, scene.sample])) for v in (scene.record.net, scene.record.Y))
    reach = 1.1 * round_up(max(abs(net), 3))
    xs = np.linspace(-reach, reach, 121)
    ys = np.array([activation.f(x) for x in xs])
    axes = Axes.within(size, (-reach, reach), span_of(ys))
    drawing = axes.frame(scene.notation.net, scene.notation.Y)
    drawing.append(Path(axes.x(xs), axes.y(ys), MUTED, width=2))
    if scene.phase.knows_Y(k):
        near = net + np.linspace(-0.4, 0.4, 41) * reach
        tangent = Y + activation.slope(net, Y) * (near - net)
        inside = (np.abs(near) <= reach) & (axes.y_span[0] <= tangent) & (tangent <= axes.y_span[1])
        drawing.append(Path(axes.x(near[inside]), axes.y(tangent[inside]), ACCENT))
        drawing.append(dots(axes.x(net), axes.y(Y), 5.5, ACCENT, PANEL))
    return drawing
