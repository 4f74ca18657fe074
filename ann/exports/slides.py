"""The stage's pictures, laid out anew for a slide."""

from dataclasses import replace

from ann.exports.svg import FONT
from ann.figures.kit.charts import Figure
from ann.figures.kit.marks import Drawing, Size, Texts
from ann.figures.kit.palette import MUTED, Palette
from ann.figures.panels.graph import graph_drawing, layout_of
from ann.figures.scene import Scene

PNG_WIDTH = 1920
ROOM_FOR_MAPS = 140  # pixels for each layer. In less, response maps would hide the edges.


def slide_size(scene: Scene) -> Size:
    """The smaller the sheet, the larger its text on a slide. Only a large network gets more."""
    layers, widest = len(scene.sizes), max(scene.sizes[1:])
    width = 1280 if layers > 8 else 960 if layers > 5 or widest > 14 else 768
    return Size(width, width * 9 // 16)


def graph_with_headings(scene: Scene, size: Size) -> Drawing:
    """On the stage the layers' headings are controls, so the graph itself has none."""
    if size.width / len(scene.sizes) < ROOM_FOR_MAPS:
        scene = replace(scene, options=replace(scene.options, response_maps=False))
    layout, words = layout_of(scene, size), scene.words
    names = words.section("names.activation")
    inputs = words("stage.input_layer", count=scene.sizes[0])
    headings = [Texts(layout.columns[0].x, layout.top - 15, [inputs], MUTED)]
    for k, f in enumerate(scene.run.experiment.layer_activations, start=1):
        x, count = layout.columns[k].x, scene.sizes[k]
        one_line = [words("share.layer", count=count, activation=names[f])]
        lines = [str(count), names[f]] if layout.is_crowded else one_line
        heading = Texts(x, [layout.top - 31, layout.top - 15][-len(lines) :], lines, MUTED)
        if k == len(scene.W):  # keep clear of the targets' heading
            heading = replace(heading, x=x + layout.node_width / 2, align="right")
        headings.append(heading)
    return [*graph_drawing(scene, size), *headings]


def standing_alone(figure: Figure, palette: Palette) -> Figure:
    """Give a chart the background and the font that it otherwise gets from the page."""
    layout = figure["layout"]
    own = {"paper_bgcolor": palette.panel, "font": layout["font"] | {"family": FONT}}
    return figure | {"layout": layout | own}
