"""The benchmark that makes the table of alternatives, and the scores that it has published."""

import pytest
from ablation import cell_text, cells_of, open_cell, play_until, read_record, scores, table
from alternatives import ROWS

from soccer2d.match.comparison.sequential import Design
from soccer2d.match.executors import open_executor
from tests.helpers import ROOT

CELLS = {name: teams for row in ROWS for name, teams in cells_of(row).items() if teams}
TEAMS = CELLS["R6 block, in `veteran`"]
SHORT = Design(budget=12, within=0.0, cycles=20)
SAVED = "3-0 0-1 0-0 1-4 1-2 5-0"


def test_the_manual_has_the_table_that_the_published_scores_give():
    assert table(read_record()) in (ROOT / "docs" / "algorithms.md").read_text("utf-8")
    assert read_record().keys() <= CELLS.keys()


@pytest.mark.parametrize("name", CELLS)
def test_the_two_teams_of_a_cell_differ(name):
    with_it, without_it = CELLS[name]
    assert vars(with_it) != vars(without_it)


@pytest.mark.parametrize(
    ("pattern", "repeats", "word"),
    [
        ("4-0 2-0 3-0 5-0", 6, "**helps**"),
        ("0-4 0-2 0-3 0-5", 6, "**hurts**"),
        ("1-0 1-0 0-1 0-1", 60, "small"),
        ("3-0 1-0 0-3 0-1", 6, "unclear"),
    ],
)
def test_a_cell_says_what_its_scores_show(pattern, repeats, word):
    assert cell_text({"scores": " ".join([pattern] * repeats)}).startswith(f"{word}: ")


def test_a_cell_goes_on_from_saved_scores_only_if_the_same_code_played_them(tmp_path):
    with open_executor(1) as executor:
        code = play_until(6, open_cell(TEAMS, SHORT, tmp_path / "first", {}), executor)["code"]
        resumed = open_cell(TEAMS, SHORT, tmp_path / "same", {"code": code, "scores": SAVED})
        saved = play_until(12, resumed, executor)
    assert saved["scores"].startswith(SAVED) and len(scores(saved)) == 12
    look = resumed.comparison().looks[-1]
    assert f"{look.difference:+.2f} " in cell_text(saved, SHORT)
    assert f" to {look.high:+.2f}), 12 matches" in cell_text(saved, SHORT)
    behind = open_cell(TEAMS, SHORT, tmp_path / "first", saved)
    assert len(behind.journal.outcomes) == 12
    changed = open_cell(TEAMS, SHORT, tmp_path / "changed", {"code": "other", "scores": SAVED})
    assert not changed.journal.outcomes
