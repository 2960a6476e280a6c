"""Most of these play scripted matches, which cost nothing, through the real Experiment."""

import inspect
import json
import random
from concurrent.futures import Executor, Future

import pytest
from pytest import approx

from soccer2d import REFERENCE, Analysis, Idle, Soccer2dError, built_in, compare, play_match
from soccer2d.cli import app
from soccer2d.logs.recording import Score
from soccer2d.logs.summary import team_totals
from soccer2d.match.comparison.experiment import Experiment
from soccer2d.match.comparison.sequential import Design
from soccer2d.match.fixture import Played
from soccer2d.match.measures import TURNOVERS, measure
from soccer2d.match.result import Result
from soccer2d.match.run import Contender
from soccer2d.match.workers import WorkerLostError
from soccer2d.model.calls import Side
from tests.helpers import assert_refused, soccer2d

HOME_ADVANTAGE = 3  # Goals. A comparison that forgot to swap sides would be far off.


def team(name, strength, version="1", **more):
    return Contender(name, lambda: (name, strength), version, **more)


class Scripted(Executor):
    """A team scores its strength and some luck. `trouble` is by the order of submission."""

    def __init__(self, trouble=None):
        self.fixtures, self.trouble = [], trouble or {}

    def submit(self, call, fixture):
        (left, ours), (right, theirs) = fixture.left(), fixture.right()
        luck = random.Random(f"{fixture.seed} {left} {right}")
        goals = ours + HOME_ADVANTAGE + luck.randrange(4), theirs + luck.randrange(4)
        result = Result((left, right), Score(goals), fixture.cycles, fixture.seed)
        played = Played(result, measures=tuple({"goals": one} for one in goals))
        played.replay = "<p>replay</p>" * fixture.keep_replay
        played, future = self.trouble.get(len(self.fixtures), played), Future()
        (future.set_exception if isinstance(played, Exception) else future.set_result)(played)
        self.fixtures.append(fixture)
        return future


def run(folder, new, old, against=None, executor=None, stop_after=None, seed=5, budget=180):
    experiment = Experiment(new, old, against, Design(budget), seed=seed, folder=folder)
    for count, _ in enumerate(experiment.play(executor or Scripted()), start=1):
        if count == stop_after:
            return None
    return experiment.finish()


A, B, C = team("a", 2), team("b", 0), team("c", 1)


@pytest.mark.parametrize("against", [None, C])
def test_the_stronger_team_is_better_and_the_table_has_it_in_its_own_column(tmp_path, against):
    better, worse = (
        run(tmp_path / "1", A, B, against, budget=60),
        run(tmp_path / "2", B, A, against, budget=60),
    )
    assert (better.verdict, worse.verdict) == ("better", "worse") and better.matches < 60
    assert better.interval[0] < 2 < better.interval[1] and worse.difference == -better.difference
    [goals] = better.why
    assert goals.new - goals.old == approx(better.difference, abs=1 if against else 1e-9)


@pytest.mark.parametrize(
    ("against", "expected"),
    [(None, ["ab5", "ba5", "ab6", "ba6"]), (C, ["ac5", "bc5", "ca6", "cb6"])],
)
def test_the_matches_of_a_pair_share_a_seed_and_both_sides_are_played(tmp_path, against, expected):
    run(tmp_path, A, B, against, executor := Scripted(), budget=4)
    assert [f"{f.left()[0]}{f.right()[0]}{f.seed}" for f in executor.fixtures] == expected


def test_an_interrupted_run_goes_on_to_the_same_answer(tmp_path):
    whole = run(tmp_path / "whole", C, B, budget=40)
    run(tmp_path / "parts", C, B, stop_after=7, budget=40)
    parts = run(tmp_path / "parts", C, B, executor=(executor := Scripted()), seed=None, budget=40)
    assert len(executor.fixtures) == 40 - 7 and (parts.looks, parts.why) == (whole.looks, whole.why)
    run(tmp_path / "parts", C, B, executor=(executor := Scripted()), budget=40)
    assert executor.fixtures == []


def test_a_run_that_is_played_in_turns_starts_no_match_beyond_its_turn(tmp_path):
    whole, executor = run(tmp_path / "whole", C, B, budget=40), Scripted()
    experiment = Experiment(C, B, None, Design(40), seed=5, folder=tmp_path / "turns")
    assert [*experiment.play(executor, up_to=12)][-1].matches == len(executor.fixtures) == 12
    assert [*experiment.play(executor)] and experiment.finish().looks == whole.looks


def test_with_no_folder_only_an_unfinished_run_of_the_same_teams_is_resumed(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_cache_path", lambda name: tmp_path)
    run(None, A, B, stop_after=3, seed=None, budget=8)
    for new, expected in ((team("a", 2, "2"), 8), (A, 5), (A, 8)):
        run(None, new, B, executor=(executor := Scripted()), seed=None, budget=8)
        assert len(executor.fixtures) == expected


def test_a_folder_never_pools_two_versions(tmp_path, monkeypatch):
    run(tmp_path, A, B, stop_after=3)
    saved = (tmp_path / "comparison.json").read_bytes()
    changes = [{"new": team("a", 2, "2")}, {"against": C}, {"seed": 6}, {"budget": 200}]
    for change, word in zip(changes, ("teams", "teams", "seed", "budget"), strict=True):
        with pytest.raises(Soccer2dError, match=f"change in the {word}"):
            run(tmp_path, **{"new": A, "old": B} | change)
    monkeypatch.setattr("soccer2d.match.comparison.experiment.library_version", lambda: "other")
    with pytest.raises(Soccer2dError, match="change in the soccer2d code"):
        run(tmp_path, A, B)
    assert (tmp_path / "comparison.json").read_bytes() == saved


def test_a_run_stops_when_a_teams_file_changes_under_it(tmp_path):
    versions = iter("1112")
    with pytest.raises(Soccer2dError, match="file that a uses has changed"):
        run(tmp_path, team("a", 2, files=lambda: next(versions)), B)
    assert len(json.loads((tmp_path / "comparison.json").read_text())["matches"]) == 2


@pytest.mark.parametrize(
    ("before", "after", "word"),
    [
        ('"version": 1', '"version": 2', "newer"),
        ('"seed": 5', '"seed": "5"', "damaged"),
        ('"goals": [', '"goals": [1, ', "damaged"),
        ('"goals": ', '"gaols": ', "damaged"),
        ("{", "", "damaged"),
    ],
)
def test_a_damaged_or_newer_journal_is_refused_and_kept(tmp_path, before, after, word):
    run(tmp_path, A, B, stop_after=3)
    path = tmp_path / "comparison.json"
    path.write_text(text := path.read_text().replace(before, after, 1))
    with pytest.raises(Soccer2dError, match=word):
        run(tmp_path, A, B)
    assert path.read_text() == text


def test_a_forfeit_is_a_defeat_and_a_lost_match_takes_only_its_pair(tmp_path):
    trouble = {
        1: Played(None, forfeited_by=Side.RIGHT, why="It hung."),
        4: WorkerLostError("Died."),
    }
    comparison = run(tmp_path, C, C._replace(name="d"), executor=Scripted(trouble), budget=12)
    assert str(comparison.outcomes[1].result) == "c 0 - 3 d" and "It hung." in str(comparison)
    assert [comparison.as_json()[key] for key in ("matches", "forfeits", "left_out")] == [10, 1, 1]


def test_a_team_that_never_plays_is_an_error_and_leaves_no_forfeits_behind(tmp_path):
    forfeit = Played(None, forfeited_by=Side.LEFT, why="It did not join.")
    with pytest.raises(Soccer2dError, match="did not join"):
        run(tmp_path, A, B, executor=Scripted(dict.fromkeys(range(8), forfeit)), budget=8)
    assert run(tmp_path, A, B, budget=8).as_json()["forfeits"] == 0


def test_the_page_links_to_replays_and_keeps_a_name_as_text(tmp_path):
    comparison = run(tmp_path, team("<i>$\\x$", 2), B, budget=8)
    page = comparison.page.read_text("utf-8")
    assert "&lt;i&gt;" in page and "<i>" not in page + comparison._repr_html_()
    assert page.count('href="./replays/') == len([*tmp_path.glob("replays/*")]) == 4
    assert "&lt;p&gt;replay" in comparison.replay(4)._repr_html_()


def test_the_measures_agree_with_the_full_analysis():
    recording = play_match(built_in("club"), built_in("rookie"), cycles=1200).recording
    totals = team_totals(match := Analysis(recording))
    for name, numbers in zip(totals, measure(recording), strict=True):
        own, players = totals[name], match.players.query("team == @name and player > 1")
        assert (numbers["goals"], numbers["shots"]) == (own["goals"], own["shots"])
        assert sum(numbers[third] for third in TURNOVERS) == own["turnovers"] > 0
        assert numbers["stamina"] == approx(players["mean_stamina"].mean(), abs=1)
        if own["passes"]:
            completed = 100 * own["passes_completed"] / own["passes"]
            assert numbers["pass_completion"] == approx(completed, abs=0.1)


def test_a_team_of_ones_own_is_compared_with_a_named_one(tmp_path):
    class Mine(Idle):  # No other process could import it.
        name = "mine"

    comparison = compare(Mine(), "idle", seed=1, budget=4, cycles=20, jobs=1, out=tmp_path)
    assert (comparison.verdict, comparison.difference, comparison.matches) == ("unclear", 0, 4)
    assert comparison.teams == ("mine", "idle") and "played the same" in str(comparison)


@pytest.mark.parametrize(
    ("new", "options", "word"),
    [
        (Idle, {}, r"Idle\(\)"),
        (3, {}, "Playbook"),
        ("nobody", {}, "not a team"),
        (REFERENCE, {"seed": -1}, "seed"),
    ],
)
def test_bad_arguments_are_refused(new, options, word):
    with pytest.raises(Soccer2dError, match=word):
        compare(new, "idle", **options)


def test_the_command_prints_its_verdict_as_json(tmp_path):
    command = ("compare", "idle", "rookie", "--cycles=300", "--seed=1", "--out", tmp_path)
    run = soccer2d(*command, "--budget=4", "--jobs=1", "--json")
    answer = json.loads(run.stdout)
    assert (answer["verdict"], answer["matches"]) == ("unclear", 4) and "After 4" in run.stderr
    assert answer["interval"][0] < answer["difference"] < 0 < answer["why"]["area_entries"]["old"]
    assert_refused(soccer2d(*command, "--budget=6"), "change in the budget")


def test_the_command_has_the_librarys_usual_budget():
    """It spells the number out, so that `--help` need not import the test."""
    assert inspect.signature(app.compare).parameters["budget"].default == Design().budget
