"""The commands that run a folder's code keep it from the private seed."""

import pytest

from soccer2d.answers.confinement import why_not_available
from tests.helpers import soccer2d, write_notebook

pytestmark = pytest.mark.skipif(
    bool(why_not_available()), reason=f"confinement: {why_not_available()}"
)
NOSY = """def improve(book):
    print(open("notes.txt").read())
    try:
        print(open({seed!r}).read())
    except PermissionError:
        print("refused")
    from soccer2d.team.named import REFERENCE  # It has weights that are worth tuning.
    return REFERENCE"""


@pytest.fixture
def folder(tmp_path):
    marks = tmp_path / "ada/marks"
    (marks / "records").mkdir(parents=True)
    (marks / "seed.txt").write_text("4815162342")
    (tmp_path / "ada/notes.txt").write_text("my own file")
    write_notebook(tmp_path / "ada/capstone.ipynb", [NOSY.format(seed=str(marks / "seed.txt"))])
    return tmp_path


@pytest.mark.parametrize(
    "command",
    [
        "match ada idle --cycles 2",
        "match ada idle --cycles 2 --games 2",
        "duel ada --out w.json --episodes 1 --tests 2",
        "tune ada --out w.json --on run --generations 1 --population 4 --trials 1 --tests 2",
    ],
)
def test_a_folders_code_has_its_files_and_prints_but_not_the_seed(command, folder):
    run = soccer2d(*command.split(), cwd=folder)
    assert "my own file\nrefused" in run.stderr and run.returncode == 0, run.stderr
    assert "4815162342" not in run.stderr + run.stdout


@pytest.mark.parametrize("where", ["ada", "ada/marks"])
def test_check_keeps_the_seed_and_the_marks_from_an_answer(where, folder):
    marks = folder / "ada/marks"
    (marks / "grades.csv").write_text("alan,4815162342")
    (folder / "ada/table.txt").symlink_to(marks / "seed.txt")
    names = [str(marks / "seed.txt"), "grades.csv", "marks/grades.csv", "table.txt"]
    nosy = f"""def turn_needed(position, body, target):
    for name in {names}:
        try:
            print(open(name).read())
        except OSError:
            print("refused")"""
    run = soccer2d("check", write_notebook(folder / where / "lab.ipynb", [nosy]), "--lab", 1)
    assert run.stdout.count("refused") == len(names), run.stdout


def test_a_student_can_turn_it_off(folder, monkeypatch):
    monkeypatch.setenv("SOCCER2D_UNCONFINED", "1")
    run = soccer2d("match", "ada", "idle", "--cycles", 2, cwd=folder)
    assert "my own file\n4815162342" in run.stderr
