import pytest

from soccer2d.grading.batch import Batch
from soccer2d.grading.layouts import find_students
from soccer2d.grading.settings import read_settings
from tests.helpers import write_notebook

STEPS = ["def lane_is_open(): ...", "def pass_score(): ..."]
MISSION = [*STEPS, "def my_passes(): ..."]
FIRST_SHEET = "student,score,beats_idle,beats_rookie,beats_club,flags\nada,10,2,3,5,\n"


@pytest.mark.parametrize(
    ("cells", "sheet", "top"),
    [(STEPS, "", "club"), (MISSION, "", "veteran"), (MISSION, FIRST_SHEET, "club")],
)
def test_the_ladder_goes_with_missions_and_changes_no_earlier_total(tmp_path, cells, sheet, top):
    write_notebook(tmp_path / "class" / "ada" / "lab.ipynb", cells)
    if sheet:
        (tmp_path / "grades.csv").write_text(sheet)
    batch = Batch(find_students(tmp_path / "class"), read_settings(), [19], tmp_path)
    assert [*batch.opponents][-1] == top
    assert sum(batch.worth.values()) == (10 if top == "club" else 15)
