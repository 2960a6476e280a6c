"""The notebooks themselves. nbval runs them; these tests read them."""

import json
import re
import shutil

import nbformat
import pytest
from nbclient import NotebookClient

from soccer2d import teaching
from soccer2d.grading.copying import FINGERPRINTS, fingerprint
from soccer2d.model.geometry import Vec
from soccer2d.teaching import course
from soccer2d.teaching.missions import MISSIONS
from soccer2d.teaching.notebook import example_start
from soccer2d.teaching.starters import make_starter, solved_cells
from soccer2d.teaching.student_team import taught_team
from soccer2d.viz.widgets import Still
from tests.helpers import LABS, ROOT, SOLUTION, SOLUTIONS, STARTER, code_cells

SOLVED = {int(path.name[:2]): path for path in sorted(SOLUTIONS.glob("*.ipynb"))}
each_lab = pytest.mark.parametrize("number", course.LABS)
DATA = {"heat_counts": [[Vec(3.0, 4.0)]], "pass_record": [[(5.0, True), (20.0, False)]]}


@pytest.fixture
def widget_of(monkeypatch):
    shown = []
    monkeypatch.setattr(Still, "show", lambda still, widget, picture: shown.append(widget))
    return lambda explorer, *given: explorer(*given) or shown.pop()


def read(path):
    return json.loads(path.read_bytes())


def text_of(path):
    return "\n".join("".join(cell["source"]) for cell in read(path)["cells"])


def explorers(number):
    """Each explorer that the lab opens, with the exercise that it is given."""
    code = "\n".join(code_cells(SOLVED[number]))
    found = re.findall(r"^ *(explore_\w+)\((\w+)[,)]", code, re.MULTILINE)
    return [(getattr(teaching, name), given) for name, given in found]


def test_the_starters_and_the_fingerprints_are_up_to_date():
    assert [*SOLVED] == [*course.LABS, course.CAPSTONE]
    assert {path.name for path in LABS.glob("*.ipynb")} == {path.name for path in SOLVED.values()}
    prints = {}
    for path in SOLVED.values():
        starter = make_starter(read(path))
        assert read(LABS / path.name) == starter, "run course/build_labs.py"
        nbformat.validate(starter)
        prints |= {n: sorted(fingerprint(text)) for n, text in solved_cells(read(path)).items()}
    assert read(ROOT / "course" / FINGERPRINTS) == prints, "run course/build_labs.py"


@each_lab
def test_no_solution_leaks_into_a_starter(number):
    starter = " ".join(text_of(LABS / SOLVED[number].name).split())
    for name, source in solved_cells(read(SOLVED[number])).items():
        body = source.partition("# BEGIN SOLUTION")[2].partition("# END SOLUTION")[0]
        assert " ".join(body.split()) not in starter, name
    assert not any(cell.get("outputs") for cell in read(LABS / SOLVED[number].name)["cells"])


@each_lab
def test_a_solution_keeps_passed_checks_and_still_pictures_but_no_replay(number):
    """nbval compares the checks with a fresh run, so they must be the right ones."""
    stored = SOLVED[number].read_text("utf-8")
    assert stored.count('"✓ `') == len(course.LABS[number].exercises) and '"✗' not in stored
    assert "image/png" in stored and "<iframe" not in stored and len(stored) < 500_000
    assert re.findall(r'"★ `(\w+)` earns (.*)\\n', stored) == [
        (MISSIONS[number].functions[0], "gold.")
    ]
    checks = [
        c for c in read(SOLVED[number])["cells"] if re.search("[✓★] `", str(c.get("outputs")))
    ]
    assert all("nbval-check-output" in cell["metadata"]["tags"] for cell in checks)


def test_the_first_lab_has_two_imports_from_the_package():
    code = "\n".join(code_cells(SOLVED[1]))
    assert re.findall(r"from (soccer2d\S*) import", code) == ["soccer2d", "soccer2d.teaching"]
    assert all(callable(getattr(teaching, name)) for name in teaching.__all__)


def test_each_file_that_a_lab_offers_as_reading_exists():
    files = re.findall(r"`(soccer2d/[\w/]+\.py)`", "".join(map(text_of, SOLVED.values())))
    assert files and [file for file in files if not (ROOT / file).exists()] == []


@each_lab
def test_a_lab_has_every_part(number):
    text = text_of(SOLVED[number])
    parts = ("**You will learn**", "**You need**", "**Time**", "## Mission · ", "*Your answer.*")
    assert [part for part in parts if part not in text] == []
    assert text.count("<details><summary>Hint") >= len(course.LABS[number].exercises)
    assert f"before_and_after({number}" in text
    assert number == 1 or f"opening_replay({number})" in text


@pytest.mark.parametrize("number", [14, 16])  # Their steps gain nothing in the first five starts.
def test_the_opening_replay_shows_a_start_that_the_lab_improves(number):
    _, sign, play = MISSIONS[number].task
    teams = (taught_team(number - 1), taught_team(number))
    before, after = (play(team, example_start(number)).value for team in teams)
    assert sign * (after - before) > 0


@each_lab
def test_an_explorer_runs_the_students_function_and_follows_its_sliders(number, widget_of):
    assert explorers(number)
    for explorer, name in explorers(number):
        taught, calls = course.EXERCISES[name].taught, []

        def spy(*given, taught=taught, calls=calls):
            calls.append(given)
            return taught(*given)

        sliders, screen, status = widget_of(explorer, spy, *DATA.get(name, ())).children
        pictures = {bytes(screen.value)}
        for end in ("min", "max"):
            for slider in sliders.children:
                with slider.hold_trait_notifications():
                    slider.value = getattr(slider, end)
                assert status.value == ""
                pictures.add(bytes(screen.value))
        assert calls and len(pictures) > 1


def test_an_explorer_says_what_is_wrong_with_the_function(widget_of):
    def stub(*given):
        raise NotImplementedError

    explorer = explorers(5)[0][0]
    assert "not written yet" in widget_of(explorer, stub).children[2].value
    assert "ZeroDivisionError" in widget_of(explorer, lambda *given: 1 / 0).children[2].value
    assert "returned &#x27;far&#x27;" in widget_of(explorer, lambda *given: "far").children[2].value


def test_check_follows_the_kernel_and_needs_no_saved_file(tmp_path):
    wrong = "def turn_needed(position, body, target): return helper()\ndef helper(): return 7"
    sources = [*code_cells(STARTER)[:1], "check('turn_needed')", wrong + "\ncheck(turn_needed)"]
    sources += [cell for cell in code_cells(SOLUTION) if "def turn_needed" in cell]
    cells = [nbformat.v4.new_code_cell(source) for source in [*sources, "check(turn_needed)"]]
    notebook = nbformat.v4.new_notebook(cells=cells)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.outputs]
    printed = [output.text for output in outputs if output.get("name") == "stdout"]
    assert [text[0] for text in printed] == ["○", "✗", "✓"] and "Yours:     7" in printed[1]
    assert sum("image/png" in output.get("data", {}) for output in outputs) == 1


def test_the_capstones_experiment_tests_improve_and_keeps_each_version_apart(tmp_path):
    shutil.copy(ROOT / "tests" / "release" / "solutions" / SOLUTION.name, tmp_path)
    imports, *_, untouched, experiment = code_cells(LABS / "19_capstone.ipynb")
    quick = "import functools, soccer2d\n"
    quick += "soccer2d.compare = functools.partial(soccer2d.compare, cycles=60, jobs=1)"
    changed = "def improve(book): return replace(book, cruise_power=lambda scene: {})".format
    short, broken = "print(before_and_after(19, trials=6).matches)", "def improve(book): 1 / 0"
    sources = [imports, quick, untouched, experiment, broken, "my_team(19);", "my_team(19);"]
    sources += [changed(0), short, short, changed(1), short]
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, sources)])
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    said = ["".join(one.get("text", "") for one in cell.outputs) for cell in notebook.cells]
    assert "changes nothing yet" in said[3] and said[8].endswith("6\n")
    assert "ZeroDivisionError" in said[5] and "ZeroDivisionError" in said[6]
    assert len([*tmp_path.glob("experiments/*/comparison.json")]) == 2
