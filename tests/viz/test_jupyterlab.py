"""What a student does in a real JupyterLab, in a browser that has no network."""

import nbformat
import pytest
from playwright.sync_api import expect

from soccer2d.model.geometry import Vec
from soccer2d.tactics.formation_files.files import read_formation
from soccer2d.tactics.formations.four_three_three import FOUR_THREE_THREE
from soccer2d.viz.formation_editor.changes import homes
from tests.helpers import SOLUTION

PATIENCE = 180_000  # Milliseconds, for a first compilation.
CELL = "from soccer2d.viz.formation_editor import FormationEditor\nFormationEditor()"


class Student:
    """Works the editor on a page. Places are in metres."""

    def __init__(self, page):
        self.page, self.editor = page, page.locator(".formation-editor")

    def command(self, name):
        self.page.evaluate(f"async () => {{ await jupyterapp.commands.execute('{name}') }}")

    def pixel(self, x, y):
        box = self.editor.locator("svg").bounding_box()
        scale = box["width"] / 115
        return box["x"] + box["width"] / 2 + x * scale, box["y"] + box["height"] / 2 + y * scale

    def piece(self, name):
        return self.editor.locator(f"[aria-label^='{name} at']")

    def middle(self, name):
        box = self.piece(name).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def drag(self, name, x, y):
        self.page.mouse.move(*self.middle(name))
        self.page.mouse.down()
        self.page.mouse.move(*self.pixel(x, y), steps=3)
        self.page.mouse.up()

    def swipe(self, name, x, y):
        session = self.page.context.new_cdp_session(self.page)
        touches = ("Start", [self.middle(name)]), ("Move", [self.pixel(x, y)]), ("End", [])
        for kind, points in touches:
            fingers = [{"x": across, "y": down} for across, down in points]
            session.send(
                "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers}
            )

    def press(self, button):
        self.editor.get_by_role("button", name=button, exact=True).click()

    def sees(self, name, place):
        expect(self.piece(name)).to_have_attribute(
            "aria-label", f"{name} at {place}", timeout=PATIENCE
        )

    def reads(self, words):
        expect(self.editor.get_by_role("status")).to_contain_text(words, timeout=PATIENCE)


def test_lab_01_runs_in_jupyterlab(browser, jupyterlab):
    (jupyterlab.folder / SOLUTION.name).write_bytes(SOLUTION.read_bytes())
    page = browser.new_page(viewport={"width": 1200, "height": 16000})
    page.set_default_timeout(PATIENCE)
    page.goto(jupyterlab.url(SOLUTION.name))
    page.get_by_text("| Idle").wait_for()
    page.evaluate("jupyterapp.commands.execute('notebook:clear-all-cell-outputs')")
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
    page.get_by_text("The replay shows one start").wait_for()
    expect(page.locator(".jp-OutputArea").get_by_text("✓")).to_have_count(4)

    picture = page.locator(".jupyter-widgets img").first
    before = picture.get_attribute("src")
    page.locator(".noUi-handle").first.press("ArrowRight")
    expect(picture).not_to_have_attribute("src", before, timeout=PATIENCE)

    page.locator("iframe").last.scroll_into_view_if_needed()
    score = page.locator("iframe").last.content_frame.locator("#score")
    expect(score).to_have_text("1 – 0", timeout=PATIENCE)
    page.close()


def test_the_editor_is_dragged_and_outlives_a_restart_and_reopening(browser, jupyterlab):
    notebook = jupyterlab.folder / "editor" / "editor.ipynb"
    notebook.parent.mkdir()
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    cells = [nbformat.v4.new_code_cell(CELL)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), notebook)
    page = browser.new_page(viewport={"width": 1200, "height": 1100}, has_touch=True)
    page.set_default_timeout(PATIENCE)
    page.goto(jupyterlab.url("editor/editor.ipynb"))
    page.get_by_text("| Idle").wait_for()
    student = Student(page)
    student.command("notebook:run-all-cells")
    student.reads("Not saved")

    student.drag("Ball", 10, 12)
    student.sees("Ball", "(10, 12)")
    student.sees("Player 9", "({:g}, {:g})".format(*homes(FOUR_THREE_THREE, Vec(10, 12))[8]))
    page.mouse.click(*student.middle("Player 9"))  # No edit, so the drag adds the samples.
    student.drag("Player 9", 30, -25)
    student.reads("Player 9 is at (30, -25). Added a sample on each wing.")
    student.swipe("Player 2", -30, 20)
    student.reads("Player 2 is at (-30, 20).")
    for key in ("Shift+ArrowRight", "ArrowUp"):
        page.keyboard.press(key)
    student.reads("Player 2 is at (-25, 19.5).")
    page.keyboard.press("Control+z")
    student.sees("Player 2", "(-25, 20)")
    page.mouse.click(*student.pixel(-36.5, -33.5))
    student.sees("Ball", "(-36, -34)")
    student.press("Delete sample")
    student.reads("Deleted a sample on each wing.")

    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    student.press("Undo")
    student.reads("run this cell again")
    student.command("notebook:run-all-cells")
    student.reads("Your unsaved edits are back.")
    student.editor.locator("select").select_option(label="(10, 12)")
    student.sees("Player 9", "(30, -25)")
    student.press("Save")
    student.reads("Saved in formation.conf.")
    saved = read_formation(notebook.with_name("formation.conf"))
    assert len(saved.samples) == 21 and saved(Vec(10, -12), 3) == pytest.approx((-25, -20))

    student.command("docmanager:save")
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    page.reload()
    expect(page.locator(".soccer2d-still img")).to_be_visible(timeout=PATIENCE)
    expect(page.get_by_text("Error displaying widget")).to_be_hidden()
    page.close()


LOOPING = """%env SOCCER2D_PATIENCE=0.3
from soccer2d.teaching import explore_turn
def turn_needed(position, body, target):
    while body == -35: pass
    return 45
explore_turn(turn_needed)"""


def test_a_slider_survives_a_loop_and_its_picture_outlasts_the_kernel(browser, jupyterlab):
    path = jupyterlab.folder / "explorer.ipynb"
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    cells = [nbformat.v4.new_code_cell(LOOPING)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), path)
    student = Student(page := browser.new_page())
    page.set_default_timeout(PATIENCE)
    page.goto(jupyterlab.url(path.name))
    page.get_by_text("| Idle").wait_for()
    student.command("notebook:run-all-cells")
    page.locator(".noUi-handle").first.press("ArrowLeft")
    page.get_by_text("`turn_needed` was stopped after 0.3 s").wait_for()
    page.locator(".noUi-handle").first.press("ArrowLeft")
    page.locator("img.jupyter-widgets").wait_for()
    page.locator(".soccer2d-still img").wait_for(state="attached")
    expect(page.locator(".soccer2d-still")).to_be_hidden()
    student.command("docmanager:save")
    student.command("notebook:shutdown-kernel")
    page.reload()
    page.locator(".soccer2d-still img").wait_for()
    expect(page.get_by_text("model not found")).to_be_hidden()
    page.close()
