from types import SimpleNamespace

import pytest

from soccer2d import Soccer2dError
from soccer2d.grading.gradebook import read_gradebook
from soccer2d.grading.intake import Student

CANVAS = """Student,ID,SIS Login ID,Section,Lab 1 (77),Lab 2 (78),Current Score
,,,,Manual Posting,,
    Points Possible,,,,10.00,5.00,(read only)
"Doe, Zoë",12,zdoe,A,,1.00,
"Roe, Al",13,aroe,A,8.00,,
"Poe, Ed",14,epoe,A,3.00,,
"Moe, Ex",15,xmoe,A,EX,,
"""
MOODLE = """ID;Vollständiger Name;E-Mail-Adresse;Status;Bewertung;Bestwertung;\
Zuletzt geändert (Bewertung)
Teilnehmer/in12;Zoë Doe;z@example.org;Abgegeben;;100,00;-
Teilnehmer/in13;Al Roe;a@example.org;Abgegeben;80,00;100,00;-
"""


def grade(name, id, score):
    return SimpleNamespace(student=Student(name, id), score=score, max_score=4)


GRADES = [
    grade("doe", "12", 3),
    grade("roe", "13", None),
    grade("moe", "15", 4),
    grade("who", "99", 4),
]


def filled(tmp_path, data, column=None, grades=GRADES):
    (tmp_path / "in.csv").write_bytes(data)
    notes = read_gradebook(tmp_path / "in.csv", column).fill_in(grades, tmp_path / "out.csv")
    return (tmp_path / "out.csv").read_bytes().replace(b"\r\n", b"\n"), notes


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_canvas_changes_in_one_cell_and_a_blank_erases_nothing(tmp_path, encoding, line_end):
    out, notes = filled(tmp_path, CANVAS.replace("\n", line_end).encode(encoding), "lab 1")
    assert out == CANVAS.replace("zdoe,A,,", "zdoe,A,7.50,").encode(encoding)
    assert notes == [
        "Not graded, so left as it was: roe (13)",
        "Excused, so left as it was: moe (15)",
        "No single row of the gradebook for: who (99)",
        "No submission, so left as it was: Poe, Ed",
    ]


def test_canvas_in_another_language_still_scales_the_marks(tmp_path):
    sheet = CANVAS.replace("Points Possible", "Mögliche Punkte").replace("10.00", "1E+01")
    assert b"zdoe,A,7.50," in filled(tmp_path, sheet.encode(), "lab 1")[0]


def test_moodle_in_another_language_keeps_its_decimal_comma(tmp_path):
    out, _ = filled(tmp_path, MOODLE.encode("utf-8-sig"))
    assert out == MOODLE.replace(";;100", ";75,00;100").encode("utf-8-sig")


def test_moodle_in_english_with_everyone_marked_alike(tmp_path):
    sheet = (
        "Identifier,Full name,Status,Grade,Maximum Grade\nParticipant 12,Z,Submitted,4.00,4.00\n"
    )
    out, notes = filled(tmp_path, sheet.encode(), grades=GRADES[:1])
    assert out.decode() == sheet.replace("4.00,", "3.00,") and notes == [
        "Changed from 4.00 to 3.00: doe (12)"
    ]


@pytest.mark.parametrize("folder", ["zdoe", "Zoë Doe", "doe_zoë", "12", "Zoe\u0308\xa0Doe"])
def test_a_folder_is_matched_by_login_name_or_id(tmp_path, folder):
    out, _ = filled(tmp_path, CANVAS.encode(), "Lab 2 (78)", [grade(folder, "", 2)])
    assert b"zdoe,A,,2.50," in out


def test_two_folders_for_one_row_fill_in_nothing(tmp_path):
    out, notes = filled(
        tmp_path, CANVAS.encode(), "Lab 1", [grade("zdoe", "", 2), grade("12", "", 4)]
    )
    assert out == CANVAS.encode() and sum("No single row" in note for note in notes) == 2


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (CANVAS.encode(), r"--column.*'Lab 1 \(77\)', 'Lab 2 \(78\)'"),
        (CANVAS.encode("utf-16"), "CSV UTF-8"),
        (b"name,mark\nann,3\n", "neither Canvas's"),
        (b"", "neither Canvas's"),
    ],
)
def test_what_is_unclear_is_refused(tmp_path, data, words):
    with pytest.raises(Soccer2dError, match=words):
        filled(tmp_path, data)
