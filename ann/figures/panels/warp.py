"""The data as a hidden layer sees it, plotted by two of that layer's neurons."""

import numpy as np

from ann.arrays import Floats
from ann.figures.kit.axes import Axes
from ann.figures.kit.marks import Drawing, Path, Size
from ann.figures.kit.palette import OUTLINE
from ann.figures.kit.scales import largest
from ann.figures.panels import plane
from ann.figures.scene import Scene

GRID_LINES, GRID_STEPS = 9, 25


def warp_drawing(scene: Scene, size: Size) -> Drawing:
    """Use the selected hidden neuron and the next, or else the last hidden layer's first two."""
    run, K = scene.run, scene.record.K
    k, i = scene.neuron if scene.selection and 0 < scene.neuron[0] < K else (K - 1, 0)
    pair = [i, (i + 1) % scene.sizes[k]]

    def seen(X: Floats) -> Floats:
        return run.forward(X).Y[k][pair].T

    rows = np.append(*map(plane.some_of, (run.prepared.train_rows, run.prepared.test_rows)))
    where = np.zeros((len(run.data), 2))
    where[rows] = seen(run.data.X[rows])
    limit = 1.08 * scene.scales.limit("hidden", largest([where]))
    span = (-limit if where.min() < 0 else -0.07 * limit, limit)
    axes = Axes.within(size, span, span, square=True)
    symbol = scene.named(scene.notation.Y, k)
    drawing = axes.frame(
        *(scene.words("views.of_neuron", symbol=symbol, neuron=n + 1) for n in pair)
    )

    if run.data.X.shape[1] == 2:  # a square grid over the inputs, bent by the layers
        points = plane.lattice(plane.spans(run), GRID_STEPS)
        mesh = seen(points).reshape(GRID_STEPS, GRID_STEPS, 2)
        every = (GRID_STEPS - 1) // (GRID_LINES - 1)
        for line in [*mesh[::every], *mesh.swapaxes(0, 1)[::every]]:
            drawing.append(Path(axes.x(line[:, 0]), axes.y(line[:, 1]), OUTLINE, width=0.7))
    now = seen(scene.inputs[None])[0]
    return [
        *drawing,
        *plane.data_points(scene, axes, where),
        plane.ring(axes.x(now[0]), axes.y(now[1])),
    ]
