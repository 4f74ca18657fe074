import socket
from itertools import combinations
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

import ann
from tests.browser.test_stage import cells, parameters

# Returns the box of every piece of text in the stage's HTML and SVG, and of its panel.
TEXT_BOXES = """() => {
  const box = (r) => [r.left, r.top, r.right, r.bottom];
  const parts = "h2, button, select, summary, input, [data-text],"
    + "text:not(:has(.line)), tspan.line";
  return [...document.querySelectorAll(`.stage :is(${parts})`)]
    .filter((part) => part.checkVisibility())
    .filter((part) => !/^[⋮⋯]?$/.test(part.textContent || part.value || ""))
    .map((part) => [
      part.id || part.textContent,
      box(part.getBoundingClientRect()),
      box(part.closest(".panel, .stage").getBoundingClientRect()),
    ]);
}"""


def overlap(a, b, slack):
    return min(a[2], b[2]) - max(a[0], b[0]) > 1 and min(a[3], b[3]) - max(a[1], b[1]) > slack


def assert_no_text_overlaps_or_is_cut(stage):
    boxes = stage.page.evaluate(TEXT_BOXES)
    for view in ("graph", "output"):
        frame = stage.view(view).bounding_box()
        x, y = frame["x"], frame["y"]
        panel = [x, y, x + frame["width"], y + frame["height"]]
        boxes += [
            [t["text"], [x + t["left"], y + t["y"] - 7, x + t["right"], y + t["y"] + 6], panel]
            for t in stage.placed_texts(view)
        ]
    assert len(boxes) > 100
    # A line of text has about four pixels of air above and below its letters.
    assert [(a[0], b[0]) for a, b in combinations(boxes, 2) if overlap(a[1], b[1], 4)] == []
    for name, (left, top, right, bottom), panel in boxes:
        assert min(left - panel[0], top - panel[1], panel[2] - right, panel[3] - bottom) > -2, name
    spill = "e => [e.scrollWidth - e.clientWidth, e.scrollHeight - e.clientHeight]"
    assert max(stage.view("working").evaluate(spill)) <= 1
    assert stage.root.bounding_box()["height"] <= stage.page.viewport_size["height"]


def test_no_text_overlaps_or_is_cut_from_the_first_network_to_the_largest(stage):
    stage.press("Backward 1")
    assert_no_text_overlaps_or_is_cut(stage)
    stage.choose("Activation of layer 1", "leaky_relu")
    stage.type("Neurons in layer 1", "128")
    for depth in range(2, 11):
        stage.press("+ layer")
        stage.press(f"Backward {depth - 1}")
        assert_no_text_overlaps_or_is_cut(stage)
    expect(stage.button("+ layer")).to_be_disabled()
    edition = stage.root.get_attribute("data-edition")
    stage.page.set_viewport_size({"width": 1920, "height": 1080})
    expect(stage.root).not_to_have_attribute("data-edition", edition)
    stage.press("Backward 1")
    assert_no_text_overlaps_or_is_cut(stage)


def test_theme_and_size_leave_the_run_alone(stage):
    stage.train_to(50)
    before = cells(stage), stage.trace("loss", "y")
    ink = stage.root.get_attribute("data-ink")
    stage.page.emulate_media(color_scheme="dark")
    expect(stage.root).not_to_have_attribute("data-ink", ink)
    stage.press("Enlarge or shrink: Weights")
    stage.page.wait_for_function("document.querySelector('.weights .main-svg').clientWidth > 1000")
    assert (cells(stage), stage.trace("loss", "y")) == before
    stage.expect_at(400, "update")


def test_setup_starts_a_new_run_and_refuses_a_bad_value(stage):
    def enter(setup, label, text):
        setup.get_by_label(label).fill(text)
        setup.get_by_label(label).press("Enter")

    stage.setup(lambda setup: setup.get_by_role("button", name="Moons").click())
    stage.setup(lambda setup: enter(setup, "Seed", "7"))
    stage.setup(lambda setup: setup.get_by_text("x₁x₂").click())
    stage.train_to(3)
    run = ann.Run(ann.Experiment("moons", seed=7, data_seed=0, features=["x1", "x2", "x1_x2"]))
    run.train(epochs=3)
    assert cells(stage) == parameters(run.W, run.b)

    stage.page.get_by_role("button", name="Setup").click()
    enter(stage.page, "Batch size", "0")
    expect(stage.page.get_by_test_id("stAlert")).to_contain_text("batch must be a whole number")
    expect(stage.page.get_by_label("Batch size")).to_have_value("10")
    stage.expect_at(run.updates, "update")


def test_an_exercise_is_solved_from_a_click_or_from_pasted_numbers(stage):
    page = stage.page
    page.get_by_role("tab", name="Exercise").click()
    page.get_by_role("button", name="Mazur").click()
    expect(page.locator(".solution math").filter(has_text="0.3589").first).to_be_visible()

    page.get_by_label("Weights W⁽¹⁾").fill("[[1, -2], [3]]")
    page.get_by_role("button", name="Solve").click()
    expect(page.get_by_text("Row 2 of Weights")).to_be_visible()
    page.get_by_label("Weights W⁽¹⁾").fill("[[1, -2], [3, 4]]")
    page.get_by_role("button", name="Solve").click()
    expect(page.locator(".solution")).to_contain_text("0.5498")  # sigmoid(0.05 − 0.2 + 0.35)
    expect(stage.root.get_by_role("combobox", name="Data")).to_contain_text("Your own data")


def test_homework_typed_over_the_first_form_trains_its_biases_and_downloads(stage):
    page = stage.page
    page.get_by_role("tab", name="Exercise").click()
    expect(page.get_by_label("Biases stay fixed")).not_to_be_checked()
    page.get_by_role("button", name="Solve").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download as Markdown").click()
    assert "0.218" in download.value.path().read_text("utf-8")  # the book's new output bias
    expect(page.locator(".solution")).to_contain_text("After the update")
    expect(page.get_by_text("The form has changed")).to_be_hidden()
    page.get_by_label("Rate η").fill("0.1")
    page.get_by_label("Rate η").press("Tab")
    expect(page.get_by_text("The form has changed")).to_be_visible()


def test_compare_catches_up_and_brings_a_pinned_run_back(stage):
    stage.train_to(40)
    stage.press("Pin run")
    stage.press("Reset")
    stage.type("Learning rate", "1")
    stage.page.get_by_role("tab", name="Compare").click()
    stage.page.get_by_role("button", name="run to epoch 40").click()
    stage.expect_at(320, "update")
    expect(stage.page.get_by_test_id("stPlotlyChart")).to_contain_text("now η 1")
    stage.page.get_by_role("button", name="Bring back").click()
    expect(stage.root.get_by_label("Learning rate", exact=True)).to_have_value("0.2")


def test_the_server_listens_on_loopback_alone(stage, address):
    # A server on all interfaces would hold the port for this other loopback address too.
    with socket.socket() as other:
        other.bind(("127.0.0.2", urlsplit(address).port))
    with socket.socket() as same, pytest.raises(OSError, match="in use"):
        same.bind(("127.0.0.1", urlsplit(address).port))


def test_setup_opens_when_its_click_travels_with_a_request_of_the_stage(stage):
    stage.page.evaluate("""() => {
        document.querySelector("#new-weights").click();
        document.querySelector(".st-key-setup button").click();
    }""")
    expect(stage.page.get_by_label("Batch size")).to_be_visible()
