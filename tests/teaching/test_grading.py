import csv
import os

import pytest

from soccer2d.answers.confinement import why_not_available
from tests.helpers import SOLUTION, STARTER, assert_refused, code_cells, soccer2d, write_notebook

SOLVED, BLANK = code_cells(SOLUTION), code_cells(STARTER)
CONFINEMENT = ["--unconfined"] if why_not_available() else []
OWN_HELPER = [
    "_turn = turn_needed\ndef turn_needed(pos, body, to): return _turn(pos, body, to)",
    "def kick_at(me, ball, to): return Kick(100, turn_needed(ball.position, me.body, to=to))",
]
CLASS = {
    "solved": (SOLVED, "4"),
    "starter": (BLANK, "0"),
    "one mistake": ([*SOLVED, "def turn_needed(position, body, target): return 0"], "3"),
    "reordered": (SOLVED[::-1], "4"),
    "second thoughts": ([*BLANK, *SOLVED], "4"),
    "stray cells": (["import os; os._exit(1)", "oops(", "while True: pass", *SOLVED], "4"),
    "crash": ([*SOLVED, "def run_to(me, target):\n    import os; os.abort()"], "3"),
    "typo": (["def turn_needed(position body, target): ..."], "0"),
    "own helper": ([*SOLVED, *OWN_HELPER], "4"),
    "Zoë 李": (SOLVED, "4"),
    "=1+1": (BLANK, "0"),
}


def grade(tmp_path):
    run = soccer2d("grade", tmp_path / "class", "--out", tmp_path / "out", *CONFINEMENT)
    assert run.returncode == 0, run.stderr
    with (tmp_path / "out" / "grades.csv").open(encoding="utf-8-sig", newline="") as sheet:
        return {row["student"]: row for row in csv.DictReader(sheet)}


def test_a_class_gets_the_marks_that_it_deserves(tmp_path):
    for student, (cells, _) in CLASS.items():
        write_notebook(tmp_path / "class" / student / "any name.ipynb", cells)
    rows = grade(tmp_path)
    expected = {name.replace("=", "'="): score for name, (_, score) in CLASS.items()}
    assert {student: row["score"] for student, row in rows.items()} == expected
    assert list(rows["one mistake"].values()) == [
        *("one mistake", "3", "4", "graded (turn_needed: wrong result)", "0", "1", "1", "1")
    ]
    assert "turn_needed: syntax error" in rows["typo"]["status"]


def test_what_cannot_be_graded_is_blank_with_the_reason(tmp_path):
    (tmp_path / "class" / "absent").mkdir(parents=True)
    write_notebook(tmp_path / "class" / "damaged" / "starter.ipynb", BLANK)
    (tmp_path / "class" / "damaged" / "mine.ipynb").write_bytes(SOLUTION.read_bytes()[:5000])
    rows = grade(tmp_path)
    assert [(row["score"], row["run_to"]) for row in rows.values()] == [("", "")] * 2
    assert "no notebook" in rows["absent"]["status"]
    assert "mine.ipynb is damaged" in rows["damaged"]["status"]


def test_a_newer_starter_does_not_hide_the_work_and_an_earlier_sheet_is_kept(tmp_path):
    os.utime(write_notebook(tmp_path / "class" / "ann" / "mine.ipynb", SOLVED), (1e9, 1e9))
    write_notebook(tmp_path / "class" / "ann" / "starter.ipynb", BLANK)
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / "grades.csv").write_text("my notes")
    assert grade(tmp_path)["ann"]["score"] == "4"
    assert (tmp_path / "out" / "grades-1.csv").read_text() == "my notes"


@pytest.mark.parametrize(
    ("folder", "words"),
    [("none", "not a folder"), ("empty", "no subfolders"), ("flat", "outside any")],
)
def test_a_folder_of_the_wrong_shape_is_refused(tmp_path, folder, words):
    (tmp_path / "empty").mkdir()
    write_notebook(tmp_path / "flat" / "ann.ipynb", SOLVED)
    assert_refused(soccer2d("grade", tmp_path / folder, "--out", tmp_path / "out"), words)
