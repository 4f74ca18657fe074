"""The graph's edges, and the pulses that travel along them."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ann.arrays import Floats
from ann.explanation.phases import Phase, phases
from ann.figures.kit.marks import Drawing, Lines, Pulses
from ann.figures.kit.palette import ACCENT, MINUS, PLUS
from ann.figures.kit.scales import drawable
from ann.figures.panels.graph_layout import BIAS, Edges, Layout
from ann.figures.scene import Scene

Mask = NDArray[np.bool_]


def edge_weights(scene: Scene, edges: Edges) -> Floats:
    """Return each edge's weight or bias."""
    sizes = np.array(scene.sizes)
    flat = np.concatenate([np.hstack([scene.W[k], scene.b[k]]).ravel() for k in scene.W])
    row_lengths = sizes[edges.k - 1] + 1
    starts = np.cumsum([0, *(sizes[1:] * (sizes[:-1] + 1))])
    return np.asarray(flat[starts[edges.k - 1] + edges.i * row_lengths + edges.j % row_lengths])


def draw_edges(scene: Scene, edges: Edges, weights: Floats) -> Drawing:
    """Width shows size, and a negative weight is orange and dashed. What is not in play fades."""
    strength = np.sqrt(np.minimum(np.abs(weights) / scene.weight_limit, 1))
    thickest = 3.6 if len(weights) < 150 else 2.4
    width = 0.5 + thickest * strength**2
    ink = np.where(weights < 0, MINUS, PLUS).astype(np.uint8)
    opacity = 0.15 + 0.7 * strength
    if (lit := _lit(scene, edges)) is not None:
        opacity = np.where(lit, opacity + 0.15, 0.22 * opacity)
    dashed = 0 if scene.hurried else weights < 0  # dashes are slow to paint, and would shimmer
    x, y, to_x, to_y = edges.ends
    drawing: Drawing = [Lines(x, y, to_x, to_y, ink, width, opacity, dashed)]

    if scene.selection and scene.selection.kind != "neuron":
        kind, k, i, j = scene.selection
        chosen = (edges.k == k) & (edges.i == i) & (edges.j == (j if kind == "weight" else BIAS))
        x, y, to_x, to_y = edges.ends[:, chosen]
        drawing.append(Lines(x, y, to_x, to_y, ACCENT, width[chosen] + 5))
        drawing.append(Lines(x, y, to_x, to_y, ink[chosen], width[chosen]))
    return drawing


def draw_pulses(scene: Scene, layout: Layout, weights: Floats) -> Drawing:
    """Send the phase's signal along its edges. A whole update sends every phase's in turn."""
    if scene.hurried:
        return []
    whole_update = scene.phase.kind == "update" and scene.options.unit != "phase"
    moving = phases(scene.record.K)[1:-1] if whole_update else [scene.phase]
    times = pairwise(np.linspace(0, 1, len(moving) + 1).tolist())
    pulses = (_pulses(scene, layout, weights, p, *t) for p, t in zip(moving, times, strict=True))
    return list(filter(None, pulses))


def _lit(scene: Scene, edges: Edges) -> Mask | None:
    """Return the edges that matter now, or None if all do."""
    if scene.selection and scene.options.working == "selected":
        kind, k, i, _ = scene.selection
        leaving = (edges.k == k + 1) & (edges.j == i)
        if kind == "neuron":
            return np.asarray(leaving | ((edges.k == k) & (edges.i == i)))
        return np.asarray(leaving | ((edges.k > k + 1) & (edges.j != BIAS)))  # the ways to the loss
    return None if scene.phase.kind in ("ready", "update") else _carrying(scene.phase, edges)


def _carrying(phase: Phase, edges: Edges) -> Mask:
    """Forward k goes through W[k]. Backward k comes back through W[k + 1], and no bias."""
    if phase.kind == "backward":
        return np.asarray((edges.k == phase.layer + 1) & (edges.j != BIAS))
    return np.asarray(edges.k == phase.layer)


def _pulses(
    scene: Scene, layout: Layout, weights: Floats, phase: Phase, begin: float, end: float
) -> Pulses | None:
    """Each dot is one term of a sum: W·Y forward, W·S back. Its area is that term's size."""
    edges, step, s, K = layout.edges, scene.step, scene.sample, scene.record.K
    on = _carrying(phase, edges)
    x, y, to_x, to_y = edges.ends[:, on]
    if phase.kind == "forward":
        terms = weights[on] * np.append(scene.record.Y[phase.layer - 1][:, s], 1)[edges.j[on]]
    elif step and phase.kind == "backward" and phase.layer < K:
        terms = weights[on] * step.S[phase.layer + 1][edges.i[on], s]
    elif step and phase.kind in ("loss", "backward"):
        output = layout.columns[-1]
        terms, y, to_y = step.delta[output.neurons, s], output.y, output.y
        x, to_x = (
            np.full(len(y), at) for at in (output.x + layout.node_width / 2, layout.target_x)
        )
    else:
        return None

    size = np.abs(drawable(terms))
    radius = np.where(size > 0, 1.5 + 4 * np.sqrt(size / (size.max() or 1)), 0)
    if phase.kind == "backward":
        return Pulses(to_x, to_y, x, y, radius, ACCENT, begin, end)
    return Pulses(x, y, to_x, to_y, radius, np.where(terms < 0, MINUS, PLUS), begin, end)
