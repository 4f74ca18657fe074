import pytest
from playwright.sync_api import expect

import ann
from tests.browser.driver import ROOT
from tests.browser.test_stage import as_shown

AXE = ROOT / ".ci/js/node_modules/axe-core/axe.min.js"
SERIOUS_FAULTS = """async () => (await axe.run(".stage")).violations
    .filter((fault) => ["serious", "critical"].includes(fault.impact))
    .map((fault) => [fault.id, fault.nodes.map((node) => node.html.slice(0, 120))])"""
COUNT_PAINTS = """async () => {
    const canvas = document.querySelector("[data-view=graph] canvas"), seen = new Set();
    document.querySelector("#step").click();
    for (let n = 0; n < 12; n++) {
        seen.add(canvas.texts);
        await new Promise(requestAnimationFrame);
    }
    return seen.size;
}"""


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious(stage, scheme):
    stage.page.emulate_media(color_scheme=scheme)
    deep = "?data=circle&hidden=4,4,4,4,4,4&activations=sigmoid&at=500&phase=backward-3"
    for query in ("?at=900&phase=backward-1", deep, "?lesson=encoder&part=2&lang=zh"):
        stage.open(query)
        stage.page.add_script_tag(path=AXE)
        assert stage.page.evaluate(SERIOUS_FAULTS) == []


def test_the_graphs_values_reach_the_keyboard_and_a_screen_reader(stage):
    stage.press("Backward 1")
    stage.view("graph").focus()
    for key in ("ArrowRight", "ArrowRight", "ArrowRight", "ArrowDown"):
        stage.page.keyboard.press(key)
    step = ann.Run().step()
    said = f"Neuron 2 of layer 1: output {step.Y[1][1, 0]:.4f}, S {as_shown(step.S[1][1, 0], 4)}"
    expect(stage.root.locator("[aria-live][data-text]")).to_have_text(said)


def test_the_signal_moves_unless_motion_is_reduced(stage):
    assert stage.page.evaluate(COUNT_PAINTS) > 4
    stage.page.emulate_media(reduced_motion="reduce")
    stage.open()
    assert stage.page.evaluate(COUNT_PAINTS) <= 2


def test_a_phone_can_step_while_it_looks_at_any_panel(stage):
    stage.page.set_viewport_size({"width": 390, "height": 780})
    stage.open("?data=circle&hidden=8,8,8,8,8,8,8,8")
    for view in ("graph", "working", "signals"):
        stage.view(view).scroll_into_view_if_needed()
        expect(stage.button("Step")).to_be_in_viewport(ratio=1)
    stage.press("Step")
    stage.expect_at(0, "forward-1")
    assert stage.root.evaluate("stage => stage.scrollWidth") <= 390


def test_a_phones_first_screen_holds_the_graph_and_its_equations(stage):
    stage.page.set_viewport_size({"width": 390, "height": 780})
    stage.open("?phase=backward-1")
    for view in ("graph", "working"):
        expect(stage.view(view)).to_be_in_viewport(ratio=0.99)
