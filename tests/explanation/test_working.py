"""What each phase shows, and the whole step from `ann.explain`."""

import math
from dataclasses import replace

import numpy as np
import pytest

import ann
from ann.examples import EXAMPLES
from ann.explanation.notation import NOTATIONS
from ann.explanation.numbers import number, tidy
from ann.explanation.phases import LOSS, UPDATE, Phase
from ann.explanation.selection import Selection
from ann.explanation.style import Style
from ann.explanation.working import working

PANEL = Style(width=570, height=172)


def first_step(example: str, **changes) -> ann.Step:
    return ann.Run(EXAMPLES[example].but(**changes)).step()


def words(text: str) -> str:
    return " ".join(text.split())


@pytest.mark.parametrize(
    ("value", "digits", "text"),
    [(0, 4, "0"), (-0.5, 4, "−0.5000"), (4e-5, 4, "4.00e−5"), (-math.inf, 4, "−∞")],
)
def test_numbers(value, digits, text):
    assert number(value, digits) == text


def test_only_exact_numbers_lose_their_zeros():
    assert [tidy(0.15), tidy(0.150001), tidy(100), tidy(1e-8)] == ["0.15", "0.1500", "100", "1e−8"]


@pytest.mark.parametrize("digits", range(2, 9))
def test_nothing_but_zero_reads_as_zero(digits):
    for value in np.geomspace(1e-320, 1, 500):
        assert float(tidy(-value, digits).replace("−", "-")) < 0


def test_each_symbol_stands_over_its_own_number():
    style = Style(form="neuron", width=820, height=100)
    shown = working(first_step("mazur"), Phase("forward", 1), style, Selection("neuron", 1, 1))
    symbols, numbers = map(words, shown.text().splitlines()[:2])
    assert symbols == "net⁽¹⁾₂ = W⁽¹⁾₂,₁ Y⁽⁰⁾₁ + W⁽¹⁾₂,₂ Y⁽⁰⁾₂ + b⁽¹⁾₂"
    assert numbers == "0.3925 = 0.25 × 0.05 + 0.3 × 0.1 + 0.35"


def test_a_table_of_weights_tells_i_from_j():
    shown = working(first_step("mazur"), Phase("backward", 2), Style(form="neuron"))
    assert "i,j ∂L/∂W⁽²⁾ᵢ,ⱼ = S⁽²⁾ᵢ Y⁽¹⁾ⱼ" in words(shown.text())


def test_an_input_that_overflows_is_still_worked():
    run = ann.Run(EXAMPLES["han_kamber"].but(weights=[np.full((2, 3), 9), [[1, 1]]]))
    style = replace(PANEL, form="neuron")
    assert "∞" in working(run.forward([1e308] * 3), Phase("forward", 1), style).text()


def test_with_no_focus_the_input_that_is_1_is_in_view():
    run = ann.Run()
    run.train(updates=6)
    shown = working(run.step(), Phase("forward", 1), replace(PANEL, form="neuron"))
    assert "Y⁽⁰⁾₇" in shown.text()
    assert "Y⁽⁰⁾₁" not in shown.text()


def test_a_wide_layer_is_abbreviated_around_the_focus():
    step = ann.Run(ann.Experiment(hidden=[128, 128], init="xavier")).step()
    html = working(step, Phase("forward", 2), PANEL, Selection("weight", 2, 99, 40)).html()
    lit_cell = html.partition('<mtd class="lit">')[2].partition("</mtd>")[0]
    assert number(step.W[2][99, 40]) in lit_cell
    assert 'data-row="100"' in html
    assert 'data-column="41"' in html
    assert html.count("<mn>") < 50


def test_the_usual_panel_shows_both_gradients_and_the_bias_update():
    step = ann.Run().step()
    backward, update = (working(step, p, PANEL).text() for p in (Phase("backward", 2), UPDATE))
    assert "∂L/∂W⁽²⁾" in backward
    assert "∂L/∂b⁽²⁾" in backward
    assert "← b⁽²⁾" in update


def test_the_update_follows_the_focus():
    shown = working(first_step("han_kamber"), UPDATE, PANEL, Selection("bias", 1, 0)).text()
    assert words(shown).startswith("b⁽¹⁾ ← b⁽¹⁾")
    assert "−0.4079" in shown


def test_a_fixed_bias_is_said_to_stay():
    shown = working(first_step("mazur"), UPDATE, PANEL, Selection("bias", 1, 0))
    assert "fixed" in shown.sentence
    assert "η" not in shown.text()


def test_a_saturated_output_shows_no_logarithm_of_zero():
    changes = {"data": ann.Dataset([[1, 0, 1]], [[0]]), "loss": "cross_entropy"}
    step = first_step("han_kamber", **changes)
    sure = first_step("han_kamber", **changes, biases=[[0, 0], [80]])
    assert "ln(1 − 0.47" in working(step, LOSS, PANEL).text()
    assert "ln(1 − 1)" not in working(sure, LOSS, PANEL).text()


def test_a_sample_beyond_a_short_last_batch_shows_its_last():
    step = ann.Run(ann.Experiment(batch=3)).step()
    assert working(step, LOSS, PANEL, sample=7) == working(step, LOSS, PANEL, sample=2)


def test_the_second_notation_relabels_everything():
    text = ann.explain(first_step("forward_331"), notation="a").text
    assert all(name in text for name in ("z⁽²⁾", "a⁽²⁾", "S⁽³⁾", "W⁽¹⁾", "h_{W,b}(x)"))
    assert not any(name in text for name in ("Y", "net⁽", "(net", "⁽⁰⁾", "S⁽¹⁾", "W⁽³⁾"))


@pytest.mark.parametrize("form", ["matrix", "neuron"])
def test_explain_gives_every_gradient_and_every_new_value(form):
    step = first_step("han_kamber")
    solution = ann.explain(step, digits=6, form=form)
    recorded = (step.dW, step.db, step.weights.new, step.biases.new)
    for value in np.concatenate([layers[k].ravel() for layers in recorded for k in (1, 2)]):
        text = tidy(value, 6)
        assert text in solution.text
        assert text in solution.html(Style(digits=6, form=form, width=700))
        assert text.replace("−", "-") in solution.latex
        assert text.replace("−", "-") in solution.markdown
    assert str(solution) == repr(solution) == solution.text
    assert solution._repr_markdown_() == solution.markdown


def test_a_narrow_full_solution_wraps_and_leaves_nothing_out():
    html = ann.explain(first_step("han_kamber")).html(Style(width=340, height=100))
    assert "dots" not in html
    assert "more" not in html


def test_latex_is_plain_ascii_but_for_apostrophes():
    step = ann.Run(ann.Experiment(optimizer="adam", l1=0.1, l2=0.1, batch=2)).step()
    for notation in NOTATIONS:
        assert ann.explain(step, notation).latex.replace("’", "'").isascii()


def test_a_typed_input_is_only_walked_forward():
    record = ann.Run(EXAMPLES["forward_331"]).forward([1, 2, 3])
    text = ann.explain(record).text
    assert "Forward 2" in text
    assert "Loss" not in text
    with pytest.raises(ValueError, match="no loss phase"):
        working(record, LOSS, PANEL)


@pytest.mark.parametrize(
    "bad",
    [{"step": 3}, {"notation": "z"}, {"digits": 9}, {"digits": 1}, {"form": "x"}, {"sample": 1}],
)
def test_explain_names_a_bad_argument(bad):
    with pytest.raises(ann.InputError, match=next(iter(bad))):
        ann.explain(**{"step": first_step("mazur")} | bad)


def test_a_full_solution_goes_back_in_the_order_of_a_hand():
    text = words(working(first_step("mazur"), Phase("backward", 1), Style()).text())
    places = [text.index(part) for part in ("∂L/∂Y⁽¹⁾ =", "f′(net) =", "S⁽¹⁾ =", "∂L/∂W⁽¹⁾ =")]
    assert places == sorted(places)


def test_the_usual_panel_updates_one_neurons_weights_in_full():
    step = ann.Run().step()
    i, text = np.abs(step.S[2]).argmax(), working(step, UPDATE, PANEL).text()
    assert all(number(new) in text for new in step.weights.new[2][i])


def test_latex_breaks_a_long_line_as_the_screen_does():
    wide, narrow = (working(first_step("han_kamber"), LOSS, Style(width=w)) for w in (900, 170))
    assert (wide.latex().count("qquad"), "qquad" in narrow.latex()) == (0, True)
