"""Of several versions the one that passes counts, and it is the one that is used from then on."""

import contextlib
import csv
import os
import random

import pytest

from soccer2d.answers.reader import Notebook
from soccer2d.answers.versions import versions
from soccer2d.cli.export import export_team
from soccer2d.teaching.course import EXERCISES
from soccer2d.teaching.improvement import check_improve
from soccer2d.teaching.marking import Marker, Status
from soccer2d.teaching.student_team import answers_in
from soccer2d.teaching.submission import Submission
from soccer2d.world.beliefs import Me
from tests.helpers import (
    CONFINEMENT,
    SOLUTIONS,
    code_cells,
    notebook_bytes,
    soccer2d,
    write_notebook,
    zip_bytes,
)
from tests.teaching.styles import (
    ALIAS,
    FROM_T,
    RIGHT,
    STUB,
    WRAP,
    WRAPPED,
    WRONG,
    M,
    returning,
    using,
)

TURN = EXERCISES["turn_needed"]


@pytest.fixture(scope="module")
def marker():
    with contextlib.closing(Marker.for_own_folder()) as marker:
        yield marker


def mark(marker, *cells, name="turn_needed", **options):
    return marker.mark(EXERCISES[name], Submission([Notebook("lab", [M, *cells], **options)]))


@pytest.mark.parametrize("newer", ["lab.ipynb", "lab-Copy1.ipynb"])
@pytest.mark.parametrize("right", ["lab.ipynb", "lab-Copy1.ipynb"])
def test_the_right_notebook_counts_whatever_the_dates(marker, tmp_path, right, newer):
    for name in ("lab.ipynb", "lab-Copy1.ipynb"):
        write_notebook(tmp_path / name, [M, RIGHT if name == right else WRONG])
        os.utime(tmp_path / name, (0, 1000 + 1000 * (name == newer)))
    verdict = marker.mark(TURN, Submission.read(tmp_path))
    assert verdict.status is Status.PASSED and verdict.version.cell == f"{right}, code cell 2"
    assert "lab.ipynb" in verdict.note and "lab-Copy1.ipynb" in verdict.note
    [played] = answers_in(tmp_path, 1, marker).versions
    assert played.program.source == verdict.version.program.source


def test_the_messages_name_the_cells(marker):
    assert "code cell 2, not as in lab, code cell 3" in mark(marker, RIGHT, WRONG).report
    assert "version in lab, code cell 3" in mark(marker, using(400), WRONG).report


def test_in_a_kernel_check_judges_the_function_as_it_is_now(marker):
    assert mark(marker, RIGHT, WRONG, is_live=True).status is Status.FAILED
    assert mark(marker, RIGHT, STUB, is_live=True).status is Status.NOT_STARTED
    assert mark(marker, RIGHT, "turn_needed = abs(3)", is_live=True).status is Status.PASSED


@pytest.mark.parametrize(
    "cells",
    [
        [ALIAS.replace("360", "400"), FROM_T],
        [WRONG, "T = []", "from soccer2d.skills.run.plain import turn_needed"],
        ["from soccer2d.skills.run.plain import *", STUB, "open"],
        [STUB, "turn_needed = abs(3)"],
        ["from soccer2d.teaching.notebook import check", "turn_needed = check(1)"],
        [ALIAS.replace("[]", "[360]").replace("append(", "insert(0, 1 + "), FROM_T],
        ["CIRCLE = 360\ndef spoil():\n    global CIRCLE\n    CIRCLE = 1\nspoil()", using("CIRCLE")],
        ["CIRCLE = 360", "CIRCLE = 400", using("CIRCLE")],
        [using("CIRCLE"), "def set_up():\n    global CIRCLE\n    CIRCLE = 360"],
        [WRONG, "if False:\n    " + RIGHT.replace("\n", "\n    ")],
    ],
)
def test_what_was_never_right_in_the_notebook_earns_nothing(marker, cells):
    assert mark(marker, *cells).status is not Status.PASSED


def test_a_wrong_answer_of_plain_functions_needs_no_rehearsal():
    notebook = Notebook("lab", [*code_cells(next(SOLUTIONS.glob("01*"))), WRONG])
    assert len([*versions(notebook, "turn_needed", (), lambda book: pytest.fail("ran"))]) == 2


def test_the_report_is_about_the_mistake_and_not_about_the_reading(marker):
    assert mark(marker, ALIAS.replace("360", "400"), FROM_T).reason == "wrong result"


def test_an_answer_may_make_up_for_its_own_helper(marker):
    cells = [
        "from soccer2d.model.commands import Kick",
        returning("180 - (aim - body + 180) % 360"),
        "def kick_at(me, ball, to): return Kick(100, -turn_needed(ball.position, me.body, to))",
    ]
    assert mark(marker, *cells, name="kick_at").version.has_own_helpers


def test_a_rehearsal_changes_no_file_even_where_nothing_confines_it(tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("mine")
    harm = [f"open({str(notes)!r}, 'w').close()", f"import os\nos.remove({str(notes)!r})"]
    with contextlib.closing(Marker(confined=False)) as marker:
        verdict = mark(marker, *harm, "CIRCLE = 360", using("globals()['CIRCLE']"))
    assert verdict.status is Status.PASSED and notes.read_text() == "mine"


def test_a_team_that_needs_the_whole_notebook_overwrites_no_file(marker, tmp_path, monkeypatch):
    cells = ["open('log.md', 'w').close()", M, "CIRCLE = 360", using("globals()['CIRCLE']")]
    write_notebook(tmp_path / "lab.ipynb", cells)
    (tmp_path / "log.md").write_text("mine")
    monkeypatch.chdir(tmp_path)
    answers = answers_in(tmp_path, 1, marker)
    answers.playbook()
    assert answers.versions[0].is_whole and (tmp_path / "log.md").read_text() == "mine"


def test_the_team_gets_only_the_statements_that_matter(marker):
    source = mark(marker, ALIAS, "notes = [1, 2]\nprint(notes)", FROM_T).version.program.source
    assert "row.append" in source and "notes" not in source


def test_improve_is_read_with_what_its_slots_need(marker):
    slot = "def improve(book): return replace(book, cruise_power=lambda scene: T['circle'][0])"
    cells = ["from dataclasses import replace", ALIAS, slot]
    version = check_improve(marker, Submission([Notebook("lab", cells)])).version
    assert "row.append" in version.program.source


def test_a_spare_capstone_does_not_hide_the_real_one(marker):
    cells = ["from dataclasses import replace\ndef improve(book): return replace(book)"]
    own = [cells[0].replace("replace(book)", "replace(book, block=len)")]
    notebooks = [Notebook("spare", cells), Notebook("mine", own)]
    assert check_improve(marker, Submission(notebooks)).version.notebook == "mine"


def test_each_player_has_their_own_copy_of_a_module(marker, tmp_path):
    lines = ["import notes", "notes.seen.append(1)", "return len(notes.seen)"]
    write_notebook(tmp_path / "lab.ipynb", [f"def run_to(me, target): {'; '.join(lines)}"])
    (tmp_path / "notes.py").write_text("seen = []")
    answers = answers_in(tmp_path, 1, marker)
    first, second = answers.playbook(), answers.playbook()
    assert [book.run(Me(), (0, 0), None) for book in (first, second, first)] == [1, 1, 2]


@pytest.mark.usefixtures("for_this_processor")
def test_an_exported_team_has_the_same_version_and_its_modules_and_no_other_file(marker, tmp_path):
    folder = tmp_path / "ada"
    write_notebook(folder / "lab.ipynb", [M, "from kit.angles import wrap", WRAPPED, WRONG])
    (folder / "kit").mkdir()
    (folder / "kit" / "angles.py").write_text(WRAP)
    (folder / "diary.txt").write_text("private")
    export_team(str(folder), tmp_path / "out", None, None)
    [version] = answers_in(tmp_path / "out" / "team", 1, marker).versions
    assert version.cell == "lab.ipynb, code cell 3" and "kit/angles.py" in version.program.modules
    assert not (tmp_path / "out" / "team" / "diary.txt").exists()


def test_grade_exports_and_flags_the_version_that_passed_from_any_kind_of_submission(tmp_path):
    solution = "\n".join(c for c in code_cells(next(SOLUTIONS.glob("08*"))) if "def hungarian" in c)
    module = f"import math\nimport numpy as np\n{solution}".encode()
    lab = notebook_bytes(["from mine import hungarian", "def hungarian(costs): return 'scratch'"])
    files = {
        "loose_1_1_lab.ipynb": lab,
        "loose_1_2_mine.py": module,
        "zipped_2_3_all.zip": zip_bytes({"work/lab.ipynb": lab, "work/mine.py": module}),
        "unused_3_4_lab.ipynb": notebook_bytes(["def hungarian(costs): return 'scratch'"]),
        "unused_3_5_hungarian.py": module,
    }
    (tmp_path / "all.zip").write_bytes(zip_bytes(files))
    out = tmp_path / "out"
    run = soccer2d("grade", tmp_path / "all.zip", "--lab=8", "--export", "--out", out, *CONFINEMENT)
    assert run.returncode == 0, run.stderr
    with (out / "grades.csv").open(encoding="utf-8-sig", newline="") as sheet:
        rows = [(row["hungarian"], "resembles" in row["flags"]) for row in csv.DictReader(sheet)]
    assert rows == [("1", True), ("0", False), ("1", True)]
    exported = next(out.glob("answers/zipped*")).read_text()
    assert "def hungarian" in exported and "scratch" not in exported


@pytest.mark.parametrize("seed", range(20))
def test_one_reading_of_a_random_notebook_agrees_with_running_all_of_it(marker, seed):
    rng, kinds = random.Random(seed), ["{a} = [{n}]", "{a} = {b}", "{a}.append({n})", "grow({a})"]
    kinds += ["{a} = {a} + {b}", "reset_{a}()", "for x in {b}[:2]: {a}.insert(0, x)"]
    cells = ["a, b, c = [0], [1], [2]", "def grow(row): row.append(len(row))"]
    cells += [f"def reset_{name}():\n    global {name}\n    {name} = b[:1]" for name in "abc"]
    for n in range(12):
        cells.append(rng.choice(kinds).format(a=rng.choice("abc"), b=rng.choice("abc"), n=n))
    cells.append("def f(): return a")
    scope = {}
    exec("\n".join(cells), scope)
    observed = next(versions(Notebook("lab", cells), "f", (), marker.rehearse, thorough=True))
    assert not observed.is_whole and observed.program.run({})[0]["f"]() == scope["f"]()
