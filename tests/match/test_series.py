import json
import shutil

import distributed
import pytest
from pytest import approx

from soccer2d.cli.teams import find_team
from soccer2d.logs.recording import Score
from soccer2d.match.embedded import play_match
from soccer2d.match.executors import open_executor, play_all
from soccer2d.match.fixture import Fixture
from soccer2d.match.pages import write_page
from soccer2d.match.result import Result
from soccer2d.match.series import summarise
from soccer2d.match.standings import Game, draw_groups, pair_off, table
from soccer2d.model.calls import Side
from soccer2d.team.named import DESCRIPTIONS, PLAYBOOKS, built_in
from tests.helpers import (
    CONFINEMENT,
    SOLUTION,
    SOLUTIONS,
    assert_refused,
    code_cells,
    soccer2d,
    write_notebook,
)

CRASH = """import dataclasses, os
def improve(book): return dataclasses.replace(book, look=lambda *given: os._exit(1))"""


def output(*arguments):
    run = soccer2d(*arguments)
    assert run.returncode == 0, run.stderr
    return run


def test_a_summary_by_hand():
    scores = [Score((3, 0)), Score((1, 1)), Score((0, 0), (3, 4))]
    wins, draws, losses, mean, interval = summarise([Result(("a", "b"), s, 0, 0) for s in scores])
    assert (wins, draws, losses, mean) == (1, 1, 1, 1) and interval == approx(
        (-3.303, 5.303), abs=1e-3
    )


@pytest.mark.parametrize("name", PLAYBOOKS)
def test_every_team_scores_against_idle_and_makes_no_fault_against_club(name):
    assert (
        play_match(built_in(name), built_in("idle"), cycles=600, record=False).score.goals[0] >= 1
    )
    team = built_in(name)
    play_match(team, built_in("club"), cycles=600, record=False)
    assert team.faults == {}


def test_the_practice_teams_keep_their_order():
    rookie = play_match(built_in("rookie"), built_in("idle"), record=False).score.goals
    club = play_match(built_in("club"), built_in("rookie"), record=False).score.goals
    assert rookie[0] - rookie[1] >= 10 and club[0] > club[1]


def test_the_coach_gets_his_types():
    recording = play_match(built_in("idle"), built_in("reference"), cycles=2).recording
    wanted = PLAYBOOKS["reference"].choose_types(recording.rules)
    assert recording.frames[0].players["type_id"][11:].tolist() == list(wanted.values())
    assert recording.teams[Side.RIGHT] == "reference"


def test_teams_lists_them_all():
    assert [line.split()[0] for line in output("teams").stdout.splitlines()] == list(DESCRIPTIONS)
    assert set(DESCRIPTIONS) == {*PLAYBOOKS, "idle"}


SERIES = ("idle", "--games=3", "--cycles=400", "--seed=7", "--json")


@pytest.fixture(scope="module")
def ada(tmp_path_factory):
    """Her folder has lab 07, and her team is lent the labs before it."""
    folder = tmp_path_factory.mktemp("student") / "ada"
    folder.mkdir()
    shutil.copy(next(SOLUTIONS.glob("07*")), folder)
    return folder


@pytest.fixture(scope="module")
def series(tmp_path_factory, ada):
    out = tmp_path_factory.mktemp("series")
    return json.loads(output("match", ada, *SERIES, "--out", out).stdout), out


def test_a_series_swaps_sides_keeps_the_order_and_does_not_depend_on_the_jobs(series, ada):
    report, out = series
    assert [(m["teams"], m["seed"]) for m in report["matches"]] == [
        (["ada", "idle"], s) for s in (7, 8, 9)
    ]
    assert (
        all(m["score"][0] > 0 == m["score"][1] for m in report["matches"])
        and report["summary"]["wins"] == 3
    )
    assert "(team 1 idle ada 0 0)" in (out / "game-2" / "match.rcg").read_text()
    assert json.loads(output("match", ada, *SERIES, "--jobs=2").stdout) == report


def test_dask_workers_play_a_team_whose_files_are_gone(series, ada, tmp_path):
    (tmp_path / "lab.ipynb").write_bytes(next(ada.iterdir()).read_bytes())
    fixture = Fixture(find_team(str(tmp_path)).recipe, find_team("idle").recipe, 7, 400)
    (tmp_path / "lab.ipynb").unlink()
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with distributed.LocalCluster(n_workers=2, **loopback) as cluster:
        address = cluster.scheduler_address
        with open_executor(scheduler=address) as executor:
            [(_, played)] = play_all(executor, {0: fixture})
        assert list(played.result.score.goals) == series[0]["matches"][0]["score"]
        assert json.loads(output("match", ada, *SERIES, "--scheduler", address).stdout) == series[0]
        cup = ("tournament", SOLUTIONS, "idle", "--cycles=400", "--out", tmp_path / "cup")
        assert (
            "solutions wins"
            in output(*cup, *CONFINEMENT, "--seed=0", "--scheduler", address).stdout
        )


def test_a_table_goes_by_points_and_then_by_goal_difference():
    games = [
        Game(("a", "b"), (1, 0), "a"),
        Game(("c", "a"), (5, 0), "c"),
        Game(("b", "c"), (1, 0), "b"),
    ]
    assert [(row.team, row.points) for row in table("abc", games)] == [("c", 3), ("b", 3), ("a", 3)]


@pytest.mark.parametrize("count", range(2, 60))
def test_any_number_of_teams_can_be_drawn_and_paired_down_to_one(count):
    teams = [str(k) for k in range(count)]
    groups = draw_groups(teams)
    assert sorted(team for group in groups for team in group) == sorted(teams)
    assert count <= 8 or {len(group) for group in groups} <= {3, 4}
    while len(teams) > 1:
        byes, pairs = pair_off(teams)
        teams = byes + [first for first, _ in pairs]
    assert teams == ["0"]


def test_a_crash_forfeits_one_match_and_a_tournament_resumes(tmp_path):
    write_notebook(tmp_path / "a&b" / "lab.ipynb", [*code_cells(SOLUTION), CRASH])
    cup = (
        "tournament",
        "rookie",
        tmp_path / "a&b",
        "idle",
        "--cycles=400",
        "--jobs=2",
        "--out",
        tmp_path / "cup",
        *CONFINEMENT,
    )
    first = output(*cup, "--seed=0").stdout  # With some seeds, rookie does not score in time.
    assert first.count("a&b forfeits") == 2 and "rookie wins" in first
    page = (tmp_path / "cup" / "index.html").read_text("utf-8")
    assert "a&amp;b" in page and "a&b" not in page and page.count("replays/") == 1
    assert not any("crashed" in path.read_text("utf-8") for path in tmp_path.glob("cup/*.*"))

    state = json.loads((path := tmp_path / "cup" / "tournament.json").read_text())
    del state["games"]["2"]
    path.write_text(json.dumps(state))
    again = output(*cup)
    assert "1 of 3 matches to play" in again.stderr and again.stdout == first

    write_notebook(tmp_path / "a&b" / "lab.ipynb", [*code_cells(SOLUTION), CRASH + "; pass"])
    assert_refused(soccer2d(*cup), "other teams, answers or options")
    for damaged in ("{", path.read_text().replace('"idle"', '"Idle"', 1)):
        path.write_text(damaged)
        assert_refused(soccer2d(*cup), "damaged")


def test_a_large_class_plays_groups_and_a_knockout(tmp_path):
    run = output(
        "tournament",
        "rookie",
        *["idle"] * 8,
        "--cycles=300",
        "--seed=1",
        "--jobs=2",
        "--out",
        tmp_path,
    )
    titles = [
        line for line in run.stdout.splitlines() if line.startswith(("Group", "Last", "Final"))
    ]
    assert titles == ["Group 1", "Group 2", "Group 3", "Last 6", "Last 4", "Final"]
    assert "rookie wins" in run.stdout and len(list(tmp_path.glob("replays/*.html"))) == 9 + 5


def test_a_tournament_replaces_only_the_pages_that_it_wrote(tmp_path):
    (tmp_path / "replays").mkdir()
    mine = [tmp_path / "index.html", tmp_path / "replays" / "1.html"]
    for path in mine:
        path.write_text("mine")
    cup = ("tournament", "idle", "idle", "--cycles=2", "--out", tmp_path)
    assert "index-1.html" in output(*cup).stdout and "index-1.html" in output(*cup).stdout
    assert [path.read_text() for path in mine] == ["mine", "mine"]
    page = tmp_path / "index-1.html"
    assert 'href="replays/1-1.html"' in page.read_text("utf-8")
    page.write_bytes(page.read_bytes().replace(b"wins", b"is the champion"))
    assert write_page(tmp_path / "index.html", "new") == tmp_path / "index-2.html"
