"""Pictures, documents and tables hold the numbers of their moment."""

import csv
import io
from base64 import b64decode
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

import ann
from ann.exports.documents import latex_document, loss_csv, weights_csv
from ann.exports.slides import graph_with_headings, slide_size
from ann.exports.svg import svg
from ann.figures.kit import marks
from ann.figures.kit.palette import DARK, LIGHT, MINUS, PLUS
from ann.figures.panels.output import OUTPUT_DRAWINGS, output_views
from ann.ui.viewing.moments import Moment
from ann.ui.viewing.viewer import Viewer


def scene_of(experiment):
    viewer = Viewer()
    viewer.start(experiment)
    return viewer.scene(Moment.after(3))


def drawn(drawing, palette=LIGHT):
    return ElementTree.fromstring(svg(drawing, marks.Size(100, 50), palette).encode())


def graph_texts(scene):
    root = drawn(graph_with_headings(scene, slide_size(scene)))
    return root, [text.text for text in root.findall("{*}text")]


def test_the_graph_has_its_headings_edges_and_numbers():
    scene = scene_of(ann.Experiment())
    root, texts = graph_texts(scene)
    assert texts[-3:] == ["input · 8", "3 · sigmoid", "8 · sigmoid"]
    assert len(root.findall("{*}line")) == 3 * 9 + 8 * 4
    assert {f"{Y:.2f}" for Y in scene.record.Y[1].ravel()} <= set(texts)


def test_a_users_names_stay_text():
    data = ann.Dataset([[0, 1], [1, 0]], [0, 1], ["<script>&", "a\0b"])
    assert {"<script>&", "a b"} <= set(graph_texts(scene_of(ann.Experiment(data)))[1])


@pytest.mark.parametrize("name", ["encoder", "circle", "sine", "iris", "digits"])
def test_every_view_of_the_output_can_be_written(name):
    scene = scene_of(ann.Experiment(name))
    for view in OUTPUT_DRAWINGS.keys() & output_views(scene.run):
        assert drawn(OUTPUT_DRAWINGS[view](scene, slide_size(scene))).findall("{*}text")


def test_marks_keep_their_places_and_colours():
    cells = np.array([[[PLUS, MINUS], [MINUS, MINUS]]], np.uint8)
    back, box, solid, dashed, image = drawn(
        [
            marks.Boxes(20, 10, 8, 4, fill=PLUS),
            marks.Lines([0, 1], 2, 3, 4, MINUS, dashed=[0, 1]),
            marks.Images(50, 25, 20, 10, cells, smooth=False),
        ],
        DARK,
    )
    assert back.get("fill") == DARK.panel
    assert [box.get(name) for name in ("x", "y", "fill", "stroke")] == [
        "16",
        "8",
        DARK.plus,
        "none",
    ]
    assert [line.get("stroke-dasharray") for line in (solid, dashed)] == [None, "7 3"]
    png = b64decode(image.get("{http://www.w3.org/1999/xlink}href").partition(",")[2])
    pixels = np.asarray(Image.open(io.BytesIO(png)))
    assert [f"#{pixels[0, x].tobytes().hex()}" for x in (0, -1)] == [DARK.plus, DARK.minus]


def test_the_weights_table_holds_every_weight_and_bias_exactly():
    run = ann.Run(ann.Experiment("circle"))
    run.train(1)
    rows = list(csv.DictReader(io.StringIO(weights_csv(run))))
    assert len({tuple(row.values())[:3] for row in rows}) == 4 * 3 + 2 * 5 + 3
    for row in rows:
        k, i, j = int(row["layer"]), int(row["to_neuron"]) - 1, row["from_neuron"]
        assert float(row["value"]) == (run.b[k][i, 0] if j == "bias" else run.W[k][i, int(j) - 1])


def test_the_loss_table_covers_every_update_once():
    run = ann.Run()
    assert loss_csv(run, "epoch").split() == ["first_epoch,last_epoch,lowest_loss,highest_loss"]
    losses = [run.step().loss for _ in range(1101)]
    _, *rows = csv.reader(io.StringIO(loss_csv(run, "update")))
    covered = []
    for first, last, lowest, highest in rows:
        stretch = losses[int(first) - 1 : int(last)]
        assert (float(lowest), float(highest)) == (min(stretch), max(stretch))
        covered += stretch
    assert covered == losses
    assert rows[1023][:2] == ["1024", "1024"]


def test_the_latex_is_a_whole_document():
    solution = ann.explain(ann.Run().step())
    before, body, after = latex_document(solution).partition(solution.latex)
    assert body
    assert before.startswith("% !TeX program = pdflatex\n\\documentclass[fleqn]{article}")
    assert "\\begin{document}\n\n\\section*{One step of the 8-3-8" in before
    assert after.strip() == r"\end{document}"
