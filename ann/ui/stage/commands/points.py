"""What a click on the map or the curve does: try that input, add a point, or remove one."""

import numpy as np

from ann.arrays import Floats
from ann.figures.kit.axes import Axes
from ann.ui.viewing.viewer import Viewer

REACH = 14  # pixels, within which a click hits a point


def click_on_data(viewer: Viewer, axes: Axes, x: float, y: float) -> None:
    if (point := axes.values_at(x, y)) is None:
        return
    if viewer.options.click == "try":
        viewer.begin_trial(point[: viewer.run.data.X.shape[1]])
    elif viewer.options.click == "add":
        added = (*viewer.run.experiment.added_points, _sample_at(viewer, point).tolist())
        viewer.edit_points(added_points=added)
    else:
        _remove(viewer, axes, x, y)


def _sample_at(viewer: Viewer, point: Floats) -> Floats:
    """On a curve the click gives the target too. On a map it is the chosen class or level."""
    data = viewer.run.data
    outputs, chosen = data.T.shape[1], viewer.options.new_class
    if data.X.shape[1] == 1:
        return np.append(point[0], np.full(outputs, point[1]))
    if data.classes and outputs > 1:
        return np.append(point, np.arange(outputs) == min(chosen, outputs - 1))
    if data.classes:
        return np.append(point, min(chosen, 1))
    return np.append(point, data.T.max(axis=0) if chosen else data.T.min(axis=0))


def _remove(viewer: Viewer, axes: Axes, x: float, y: float) -> None:
    run, experiment = viewer.run, viewer.run.experiment
    drawn = np.arange(len(run.data)) if viewer.options.test_points else run.prepared.train_rows
    where = np.hstack([run.data.X, run.data.T])[drawn]
    distances = np.hypot(axes.x(where[:, 0]) - x, axes.y(where[:, 1]) - y)
    if distances.min() > REACH:
        return
    # The run's data is the original rows that are left, and then the added points.
    row = int(drawn[distances.argmin()])
    originals = np.delete(np.arange(len(experiment.dataset)), experiment.removed_rows)
    if row < len(originals):
        viewer.edit_points(removed_rows=(*experiment.removed_rows, int(originals[row])))
    else:
        added = list(experiment.added_points)
        del added[row - len(originals)]
        viewer.edit_points(added_points=added)
