import inspect
import zipfile

import pytest

from soccer2d import Soccer2dError
from soccer2d.grading import examiner, files
from soccer2d.grading.copying import copied_from
from soccer2d.grading.intake import find_students, pick
from soccer2d.grading.settings import private_seed, read_settings
from soccer2d.tactics import hungarian
from soccer2d.teaching.course import EXERCISES
from soccer2d.teaching.submission import Submission
from tests.helpers import SOLUTION, SOLUTIONS, code_cells, write_notebook, zip_bytes
from tests.teaching import other_answers

LAB = SOLUTION.read_bytes()


def students_in(tmp_path, names, unpacked):
    (path := tmp_path / "download.zip").write_bytes(zip_bytes(dict.fromkeys(names, LAB)))
    if unpacked:
        zipfile.ZipFile(path).extractall(path := tmp_path / "unpacked")
    return [(s.label, s.late, [f.name for f in s.files]) for s in find_students(path)]


@pytest.mark.parametrize("unpacked", [False, True])
@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["doejane_12_900_lab_01_2.ipynb"], [("doejane (12)", False, ["lab_01_2.ipynb"])]),
        (["o_neil_LATE_7_31_a.ipynb"], [("o_neil (7)", True, ["a.ipynb"])]),
        (["a_LATE_7_31_a.ipynb", "a_7_4_b.ipynb"], [("a (7)", True, ["a.ipynb", "b.ipynb"])]),
        (["LATE_anon_Xy3Zq_55_a.ipynb"], [("anon (Xy3Zq)", True, ["a.ipynb"])]),
        (
            ["lee_5_text.html", "lee_6_link.html"],
            [("lee (5)", False, ["text.html"]), ("lee (6)", False, ["link.html"])],
        ),
        (["Zoë O'B_31_assignsubmission_file/a.ipynb"], [("Zoë O'B (31)", False, ["a.ipynb"])]),
        (["A B_31_assignsubmission_file_/a.ipynb"], [("A B (31)", False, ["a.ipynb"])]),
        (
            ["Participant_8_assignsubmission_file_1_2_a.ipynb"],
            [("Participant (8)", False, ["1_2_a.ipynb"])],
        ),
        (
            [
                "ann/x/a.ipynb",
                "bob/.ipynb_checkpoints/a.ipynb",
                "bob/b.ipynb",
                "__MACOSX/ann/a.ipynb",
            ],
            [("ann", False, ["a.ipynb"]), ("bob", False, ["b.ipynb"])],
        ),
    ],
)
def test_each_platforms_names(tmp_path, names, expected, unpacked):
    found = students_in(tmp_path, names, unpacked)
    assert [(label, late, sorted(own)) for label, late, own in found] == expected


def test_a_zipped_folder_and_names_that_lack_the_utf_8_flag(tmp_path):
    data = zip_bytes({"week 1/Zo##/a.ipynb": LAB, "week 1\\bob\\a.ipynb": LAB})
    (tmp_path / "a.zip").write_bytes(data.replace(b"Zo##", "Zoë".encode()))
    assert [student.name for student in find_students(tmp_path / "a.zip")] == ["bob", "Zoë"]


def test_a_notebook_or_one_students_folder_is_one_student():
    assert [s.label for s in find_students(SOLUTION) + find_students(SOLUTIONS)] == [
        SOLUTION.stem,
        "solutions",
    ]


@pytest.mark.parametrize(
    ("names", "words"),
    [
        (["ann.ipynb", "bob.ipynb"], "not clear whose"),
        (["ann/a.ipynb", "b.ipynb"], "not clear whose"),
        (["notes.txt"], "no submissions"),
    ],
)
def test_what_is_ambiguous_is_refused(tmp_path, names, words):
    with pytest.raises(Soccer2dError, match=words):
        students_in(tmp_path, names, unpacked=True)


def test_a_link_to_another_students_work_is_not_followed(tmp_path):
    write_notebook(tmp_path / "ann" / "a.ipynb", code_cells(SOLUTION))
    (tmp_path / "bob").mkdir()
    try:
        (tmp_path / "bob" / "a.ipynb").symlink_to(tmp_path / "ann" / "a.ipynb")
    except OSError:
        pytest.skip("this system does not let us make links")
    assert [len(student.files) for student in find_students(tmp_path)] == [1, 0]


def test_archives_past_the_limit_are_refused_by_their_listing(tmp_path):
    data = bytearray(zip_bytes({"ann/a.ipynb": b"x"}))
    at = data.index(b"PK\x01\x02") + 24
    data[at : at + 4] = (files.MAX_ARCHIVE_BYTES + 1).to_bytes(4, "little")
    (tmp_path / "big.zip").write_bytes(data)
    with pytest.raises(Soccer2dError, match="over 2000 MB"):
        find_students(tmp_path / "big.zip")
    (tmp_path / "class.zip").write_bytes(
        zip_bytes({"ann_1_1_work.zip": bytes(data), "bob_2_2_a.ipynb": LAB})
    )
    ann, bob = (student.submission() for student in find_students(tmp_path / "class.zip"))
    assert "work.zip unpacks to over 300 MB" in ann.unreadable[0] and len(bob.notebooks) == 1


def test_two_students_of_one_name_must_be_told_apart(tmp_path):
    (tmp_path / "a.zip").write_bytes(zip_bytes({"lee_5_1_a.ipynb": LAB, "lee_6_2_a.ipynb": LAB}))
    students = find_students(tmp_path / "a.zip")
    assert pick(students, "6") is students[1] and students[0].slug != students[1].slug
    with pytest.raises(Soccer2dError, match=r"could be lee \(5\) or lee \(6\)"):
        pick(students, "Lee")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("late_penality = 0.1", "late_penality is no setting"),
        ("late_penalty = 10", "from 0 to 1"),
        ("late_penalty = 0,1", "not TOML.*line 1"),
        ('seed = "x"', "whole number"),
        ("[points]\nrun_too = 2", "run_too, which is no exercise"),
        ("[written]\nscore = 2", "another column"),
        ("version = 2", "only version 1"),
        ('exercises = ["none.py"]', "cannot be loaded"),
    ],
)
def test_unsound_settings_are_refused_with_the_cause(tmp_path, text, words):
    (tmp_path / "s.toml").write_text(text)
    with pytest.raises(Soccer2dError, match=words):
        read_settings(tmp_path / "s.toml")


def test_the_seed_is_private_and_lasts(tmp_path, monkeypatch):
    def seed(user, out):
        monkeypatch.setattr("platformdirs.user_config_path", lambda name: tmp_path / user)
        return private_seed(read_settings(), tmp_path / out)

    assert (
        seed("ada", "week1")
        == seed("ada", "again")
        == seed("helper", "week1")
        != seed("eve", "own")
    )


def test_without_confinement_it_stops_and_names_the_way_out(monkeypatch):
    monkeypatch.setattr(examiner, "why_not_available", lambda: "that needs Linux")
    with pytest.raises(Soccer2dError, match=r"that needs Linux.*--unconfined"):
        examiner.require_confinement()


def test_a_renamed_copy_is_flagged_and_another_method_is_not():
    solved = Submission.read(SOLUTIONS).notebook_with("hungarian").program(["hungarian"]).source
    disguised = solved.replace("reach", "dist").replace("owner", "who").replace("closed", "done")
    assert copied_from(EXERCISES["hungarian"], disguised) == "solutions/"
    library = inspect.getsource(hungarian).replace("_add_row", "seat").replace("FREE]", "-1]")
    assert copied_from(EXERCISES["hungarian"], library.replace("excess", "slack")) == "the library"
    for name, exercise in EXERCISES.items():
        assert copied_from(exercise, inspect.getsource(getattr(other_answers, name))) is None
