"""A table learns as it comes, and answers in its own units and words."""

import csv
import io

import numpy as np
import pandas as pd
import pytest

from ann import Dataset, Experiment, InputError, Run
from ann.tables import predict_table, read_table, read_text, to_csv


def price(area, town):
    return 100_000 + 2000 * area + 150_000 * (town == "Bern")


def houses():
    random = np.random.RandomState(0)
    pairs = zip(random.randint(40, 200, 150), random.choice(["Bern", "Thun"], 150), strict=True)
    rows = (f"{a},{t},{price(a, t)},{'big' if a > 120 else 'small'}" for a, t in pairs)
    return "\n".join(["area,town,price,size", *rows])


def trained(targets, **settings):
    run = Run(Experiment(read_text(houses(), ["area", "town"], targets), **settings))
    run.train(300)
    return run


def predicted(run, text):
    return list(csv.DictReader(io.StringIO(predict_table(run, text.encode()).to_csv())))


@pytest.fixture(scope="module")
def run():
    return trained(["price", "size"])


@pytest.mark.parametrize(
    "text",
    [
        "70,Thun\n170,Bern",
        "70 thun\n170 BERN",
        "note;Town;area\nx;Thun;70,0\ny;Bern;170",
        "70,Thun,0,big\n170,Bern,0,small",
    ],
)
def test_numbers_and_classes_are_predicted_together(run, text):
    rows = predicted(run, text)
    assert [row["predicted size"] for row in rows] == ["small", "big"]
    prices = [float(row["predicted price"]) for row in rows]
    assert prices == pytest.approx([price(70, "Thun"), price(170, "Bern")], rel=0.05)


@pytest.mark.parametrize("output", ["sigmoid", "tanh", "softplus"])
def test_a_bounded_output_still_learns_a_price(output):
    (row,) = predicted(trained(["price"], activations=["tanh", output]), "120,Bern")
    assert float(row["predicted price"]) == pytest.approx(price(120, "Bern"), rel=0.05)


def test_a_class_comes_with_its_probability():
    (row,) = predicted(trained(["size"]), "190,Thun")
    assert (row["area"], row["predicted size"]) == ("190", "big")
    assert 0.9 < float(row["probability of predicted size"]) <= 1


def test_rows_that_cannot_be_predicted_keep_their_place(run):
    rows = predicted(run, "area,town\n70,Paris\n,Bern\n170,Bern\nlots,Thun\n,Thun")
    assert [row["predicted size"] for row in rows] == ["", "", "big", "", ""]
    why = [row["why not predicted"] for row in rows]
    assert ("“Paris”" in why[0], why[1], why[2]) == (True, "“area” is missing.", "")
    assert "not “lots”" in why[3]


@pytest.mark.parametrize(
    ("text", "message"),
    [("area,city\n70,Bern", "does not have: town"), ("1,2,3", "takes 2: area, town")],
)
def test_other_columns_are_refused(run, text, message):
    with pytest.raises(InputError, match=message):
        predict_table(run, text.encode())


def test_built_in_data_is_predicted_by_position():
    run = Run(Experiment("iris"))
    run.train(100)
    assert "setosa" in predicted(run, "5.0 3.4 1.5 0.2")[0]["predicted class"]


def test_rare_values_do_not_become_huge():
    X = np.zeros((2000, 2))
    X[:2] = [1, 255]
    inputs = Run(Experiment(Dataset(X, np.arange(2000)), test_share=0)).prepared.X
    assert inputs[0] == pytest.approx([1, 10])


@pytest.mark.parametrize("seed", range(5))
def test_a_rare_class_among_several_targets_is_trained_on(seed):
    text = "\n".join(f"{n / 2},{n * n},{'rare' if n == 7 else 'usual'}" for n in range(30))
    run = Run(Experiment(read_text(text, targets=[1, 2]), seed=seed, test_share=0.9))
    assert 7 in run.prepared.train_rows


def test_no_cell_can_be_run_as_a_formula():
    row = ["=1+1", "+A1", "-A1", "@SUM(A1)", " =1", "a;=1", "\t=1", "-1.5", -2.5, "a-b"]
    (written,) = csv.reader(io.StringIO(to_csv([row])))
    assert written[:7] == ["'=1+1", "'+A1", "'-A1", "'@SUM(A1)", "' =1", "a;'=1", "\t'=1"]
    assert written[7:] == ["-1.5", "-2.5", "a-b"]


def test_a_unit_that_the_table_did_not_have_gets_a_caution():
    run = Run(Experiment(read_table(b"distance (km),rent\n1.5,9\n4.5,7\n8.5,2")))
    predictions = predict_table(run, b"distance (km),rent\n5,\n5 m,")
    assert list(predictions.cautions) == [1]
    assert "“5 m” was ignored" in repr(predictions)


def test_the_ways_of_pandas_are_pointed_to_ours():
    rows = pd.DataFrame({"soil": ["clay", "sand", "clay"], "height": [1.5, 2.5, 3.5]})
    run = Run(Experiment(read_table(rows)))
    with pytest.raises(InputError, match="predict_table"):
        run.predict(rows[["soil"]])
    with pytest.raises(InputError, match="takes no path"):
        predict_table(run, rows).to_csv("answers.csv")
