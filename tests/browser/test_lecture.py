from playwright.sync_api import expect

from ann.text import ENGLISH
from tests.browser import driver
from tests.browser.test_address import wait_for_address
from tests.browser.test_stage import cells


def test_lecture_mode_is_larger_and_works_from_a_clicker(stage):
    stage.page.set_viewport_size({"width": 1920, "height": 1080})
    height = stage.button("Step").bounding_box()["height"]
    stage.root.get_by_text("Lecture", exact=True).click()
    stage.root.get_by_text("Choose the controls…").click()
    stage.root.get_by_role("checkbox", name="Reset").uncheck()
    stage.settle()
    stage.press("Enter lecture mode")
    assert stage.page.evaluate("document.fullscreenElement !== null")
    wait_for_address(stage, "hide=reset&lecture=1&at=0&phase=ready")
    stage.page.evaluate("document.exitFullscreen()")  # as the browser does at Esc
    wait_for_address(stage, "hide=reset&at=0&phase=ready")

    stage.open("?hide=reset&lecture=1")
    expect(stage.button("Reset")).to_be_hidden()
    assert stage.button("Step").bounding_box()["height"] > 1.5 * height
    for key in ("PageDown", "PageDown", "PageUp"):
        stage.page.keyboard.press(key)
    stage.expect_at(0, "forward-1")
    stage.settle()
    node = next(placed for placed in stage.placed_texts("graph") if placed["text"] == "1")
    stage.click_at("graph", 1.6 * node["x"], 1.6 * node["y"])
    expect(stage.root.locator("#working-selected")).to_have_text("Y⁽⁰⁾₁")
    stage.page.keyboard.press(".")
    expect(stage.button("Pause")).to_be_visible()


def test_no_result_disappears_with_a_control(stage):
    def results():
        readings = [stage.reading(name) for name in ("position", "loss", "status")]
        values = stage.root.locator("#rate, #size-1, #activation-1")
        assert all(value.is_visible() for value in values.all())
        return readings, cells(stage), stage.texts("graph"), stage.texts("output")

    def visible_controls():
        return stage.page.locator(
            "button:visible, select:visible, input:visible, summary:visible"
        ).count()

    stage.train_to(100)
    before = results()
    stage.root.get_by_text("Lecture", exact=True).click()
    stage.root.get_by_text("Choose the controls…").click()
    for name in ENGLISH.section("stage.control").values():
        count = visible_controls()
        stage.root.get_by_role("checkbox", name=name, exact=True).uncheck()
        stage.settle()
        assert visible_controls() < count, name
        assert results() == before, name


def test_the_language_follows_the_browser_and_switching_leaves_the_run(browser, address):
    page = browser.new_page(viewport=driver.PROJECTOR, locale="zh-CN")
    stage = driver.Stage(page, address)
    stage.press("单步", times=8)
    before = cells(stage)
    stage.press("English")
    expect(page.get_by_role("button", name="Setup")).to_be_visible()
    stage.expect_at(1, "forward-2")
    assert cells(stage) == before
    wait_for_address(stage, "lang=en&at=1&phase=forward-2")
    page.close()


def test_a_small_projector_shows_every_panel_without_scrolling(stage):
    stage.page.set_viewport_size({"width": 1024, "height": 768})
    stage.open("?lecture=1")
    for panel in stage.root.locator(".panel").all():
        expect(panel).to_be_in_viewport(ratio=0.99)
    assert stage.root.evaluate("stage => stage.currentCSSZoom") == 1
    assert stage.root.evaluate("stage => stage.scrollWidth") <= 1024


def test_the_clicker_plays_after_a_typed_rate(stage):
    stage.type("Learning rate", "0.5")
    stage.page.keyboard.press(".")
    expect(stage.button("Pause")).to_be_visible()
