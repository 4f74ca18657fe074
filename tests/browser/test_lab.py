"""The Sweep and Loss surface tabs, worked as a user does."""

import pytest
from playwright.sync_api import expect

import ann
from ann.explanation.numbers import number


def open_tab(stage, name):
    stage.page.get_by_role("tab", name=name).click()
    return stage.page.get_by_role("tabpanel", name=name)


def start_sweep(stage, values, seeds, epochs):
    tab = open_tab(stage, "Sweep")
    for label, text in {"Values": values, "Seeds": seeds, "Epochs": epochs}.items():
        tab.get_by_label(label, exact=True).fill(str(text))
    tab.get_by_role("button", name="Run the sweep").click()
    return tab


def click_on(tab, point):
    """Plotly takes clicks on a layer above its points, and only after it has seen them hovered."""
    point.hover(force=True)
    expect(tab.locator(".hovertext")).to_be_visible()
    point.click(force=True)


def place_of(tab, name):
    read = """(chart, name) => {
        const { x, y } = chart._fullData.find((trace) => trace.name === name);
        return [x[0], y[0]];
    }"""
    return tab.locator(".js-plotly-plot").evaluate(read, name)


def test_a_run_of_a_sweep_opens_by_a_click_and_from_the_keyboard(stage):
    tab = start_sweep(stage, "2, 0.01", seeds=2, epochs=1000)
    expect(tab.locator(".xtick")).to_have_text(["0.012/2 failed", "20/2 failed"])

    click_on(tab, tab.locator(".scatterlayer .point").first)  # the first that learned
    expect(stage.root).to_have_attribute("data-updates", "8000")
    expect(stage.root.locator("[data-text=status]")).to_contain_text("8 of 8 patterns right")
    expect(tab.locator(".legend")).to_contain_text("on the stage")

    tab.get_by_role("button", name="Open on the stage").press("Enter")  # at the slow rate
    expect(stage.root.locator("[data-text=status]")).not_to_contain_text("8 of 8")
    expect(stage.root).to_have_attribute("data-updates", "8000")


def test_the_stage_works_during_a_sweep_and_the_sweep_can_be_stopped(stage):
    tab = start_sweep(stage, "0.1 0.2 0.5 1 2", seeds=30, epochs=1_000_000)
    expect(tab.get_by_text("Training 150 runs")).to_be_visible()
    stage.press("Step")
    stage.expect_at(0, "forward-1")
    tab.get_by_role("button", name="Stop").click()
    expect(tab.get_by_text("of 150 runs finished")).to_be_visible()
    expect(tab.get_by_role("button", name="Run the sweep")).to_be_visible()


def test_a_bad_value_and_too_much_work_are_refused(stage):
    tab = start_sweep(stage, "0.1, fast", seeds=1, epochs=1)
    expect(tab.get_by_role("alert")).to_contain_text("must be a finite number, not 'fast'")
    start_sweep(stage, " ".join(map(str, range(1, 15))), seeds=30, epochs=1_000_000)
    expect(tab.get_by_role("alert")).to_contain_text("would take too long")


def test_the_surface_follows_the_stage_and_a_click_starts_a_run_there(stage):
    tab = open_tab(stage, "Loss surface")
    expect(tab.get_by_text("Nothing has moved yet")).to_be_visible()
    stage.train_to(100)
    expect(tab.locator(".legend")).to_contain_text("path")
    run = ann.Run()
    run.train(epochs=100)
    assert place_of(tab, "now") == pytest.approx([run.W[2][0, 0], run.b[2][0, 0]])

    point = tab.locator(".scatterlayer .trace").last.locator(".point").nth(300)
    clicked = point.evaluate("point => [point.__data__.x, point.__data__.y]")
    click_on(tab, point)
    expect(stage.root).to_have_attribute("data-updates", "0")
    expect(tab.locator(".legend")).to_have_text("now")
    assert place_of(tab, "now") == pytest.approx(clicked)
    stage.choose("↶ Earlier runs", "0")
    expect(stage.root).to_have_attribute("data-updates", "800")


def test_a_run_can_start_from_a_typed_point_of_the_surface_in_3d(stage):
    tab = open_tab(stage, "Loss surface")
    tab.get_by_text("3-D", exact=True).click()
    expect(tab.locator(".gl-container canvas").first).to_be_attached()
    tab.get_by_role("button", name="Start from a point").press("Enter")
    weight, bias = (stage.page.get_by_role("spinbutton", name=name) for name in ("W⁽²⁾", "b⁽²⁾"))
    weight.fill("-3")
    bias.fill("1.5")
    bias.press("Enter")
    stage.page.wait_for_function(
        """() => document.querySelector("[role=tabpanel] .js-plotly-plot")?._fullData
            ?.some(({ name, x, y }) => name === "now" && x[0] === -3 && y[0] === 1.5)"""
    )


def test_compare_gives_the_test_loss_of_each_run(stage):
    stage.open("?data=iris")
    stage.train_to(5)
    stage.press("Pin run")
    stage.page.get_by_role("tab", name="Compare").click()
    run = ann.Run(ann.Experiment("iris"))
    run.train(epochs=5)
    tested = f"· test: loss {number(run.survey(test=True).loss)}"
    expect(stage.page.get_by_role("tabpanel").get_by_text(tested)).to_have_count(2)
