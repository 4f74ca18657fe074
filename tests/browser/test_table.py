"""The Your data tab, from a file to predictions."""

from pathlib import Path

from playwright.sync_api import expect

from tests.browser.driver import Stage

MARKUP = "<img src=//example.invalid/a>"
FRUIT = f"id;weight;{MARKUP};fruit\n" + "".join(
    f"{n};{n % 2 * 100 + n},5;{n % 3};{'=melon' if n % 2 else 'plum'}\n" for n in range(1, 41)
)


def open_tab(stage):
    stage.page.get_by_role("tab", name="Your data").click()
    return stage.page.get_by_role("tabpanel", name="Your data")


def upload(tab, text):
    file = {"name": "**fruit**.csv", "mimeType": "text/csv", "buffer": text.encode()}
    tab.locator(".st-key-table-file input[type=file]").set_input_files(file)


def put_on_stage(stage, tab):
    edition = stage.root.get_attribute("data-edition")
    tab.get_by_role("button", name="Put it on the stage").click()
    expect(tab).to_contain_text("It is on the stage.")
    expect(stage.root).not_to_have_attribute("data-edition", edition)
    stage.settle()


def test_a_file_is_read_learned_and_used_to_predict(stage):
    tab = open_tab(stage)
    upload(tab, FRUIT)
    for text in ("**fruit**.csv", "Left out as row numbers: id.", "2 classes: =melon, plum"):
        expect(tab).to_contain_text(text)
    expect(tab.get_by_role("cell", name="101.5")).to_be_visible()
    expect(tab.locator("th", has_text=MARKUP)).to_be_visible()
    put_on_stage(stage, tab)
    stage.train_to(50)

    tab.get_by_label("Rows to predict").fill("120, 1\nheavy, 1\n10, 2")
    tab.get_by_role("button", name="Predict", exact=True).click()
    expect(tab).to_contain_text("Rows predicted: 2 of 3.")
    expect(tab).to_contain_text("after 200 updates")
    with stage.page.expect_download() as download:
        tab.get_by_role("button", name="Download as CSV").click()
    lines = Path(download.value.path()).read_text(encoding="utf-8-sig").splitlines()
    assert [line.split(",")[2] for line in lines] == ["predicted fruit", "'=melon", "", "plum"]


def test_a_pasted_table_is_mended_by_choosing_and_outlasts_other_tabs(stage):
    tab = open_tab(stage)
    tab.get_by_text("Paste or type").click()
    tab.get_by_label("Your table", exact=True).fill("a\tb\tc\n1,234\t2\t3\n4\toops\t6\n7\t8\t3")
    tab.get_by_role("button", name="Read", exact=True).click()
    expect(tab).to_contain_text("Row 3, column “b”: “oops” is not a number")
    expect(tab.get_by_role("button", name="Put it on the stage")).to_be_disabled()
    tab.locator(".st-key-table-inputs").get_by_role("button", name="Remove b").click()
    expect(tab).to_contain_text("could set apart decimals or thousands")
    tab.get_by_text("Comma: 1,5").click()
    expect(tab).to_contain_text("Inputs (1): a.")
    tab.get_by_text("The target’s numbers are classes").click()
    expect(tab).to_contain_text("with 2 classes: 3, 6")
    stage.page.get_by_role("tab", name="Guide").click()
    expect(tab).to_be_hidden()
    expect(open_tab(stage)).to_contain_text("with 2 classes: 3, 6")


def test_a_link_asks_for_its_table_and_then_resumes(stage):
    tab = open_tab(stage)
    upload(tab, FRUIT)
    tab.locator(".st-key-table-inputs").get_by_role("button", name="Remove weight").click()
    expect(tab).to_contain_text("Inputs (1)")
    put_on_stage(stage, tab)
    stage.train_to(5)
    stage.page.wait_for_url("**at=20*")

    stage = Stage(stage.page, stage.page.url)
    tab = open_tab(stage)
    expect(tab).to_contain_text("a link never holds the table")
    expect(tab).not_to_contain_text("plum")
    upload(tab, FRUIT.replace("plum", "pear"))
    expect(tab).to_contain_text("This is not the table")
    upload(tab, FRUIT)
    expect(stage.root).to_have_attribute("data-updates", "20")
    expect(open_tab(stage)).to_contain_text("Inputs (1)")
