"""A mission's check, and its place in the student's team."""

import contextlib
import functools
import json
from dataclasses import replace

import numpy as np
import pytest

from soccer2d.answers.bans import Decoy, ReadyMadeError
from soccer2d.answers.reader import Notebook
from soccer2d.answers.worker import Worker
from soccer2d.match.drill import drill
from soccer2d.model.choices import Choice, Play, Role
from soccer2d.model.commands import Dash, Kick, Tackle, Turn
from soccer2d.model.geometry import Vec
from soccer2d.model.table import Table
from soccer2d.skills.run.curved import curve_to
from soccer2d.skills.run.plain import run_to
from soccer2d.tactics.formations.four_three_three import FOUR_THREE_THREE
from soccer2d.teaching.assembly import with_missions
from soccer2d.teaching.marking import CHECK_SEED, Marker, Status
from soccer2d.teaching.medals import judging
from soccer2d.teaching.medals.bans import MissionFence
from soccer2d.teaching.medals.drill import Outcome, play_drill
from soccer2d.teaching.medals.in_notebook import store_training
from soccer2d.teaching.medals.judging import unwritten, versions_of
from soccer2d.teaching.medals.report import reason, report
from soccer2d.teaching.medals.results import MISFIT, fitter
from soccer2d.teaching.medals.slots import Troubles, guarded, tagged
from soccer2d.teaching.mission import Medal, Work
from soccer2d.teaching.missions import MISSIONS
from soccer2d.teaching.naive import FIXED_PLACES, NAIVE
from soccer2d.teaching.student_team import Answers, answers_in
from soccer2d.teaching.submission import Submission
from soccer2d.team.learned import read_learned
from soccer2d.team.named import PLAYBOOKS
from soccer2d.team.playbook import Playbook
from soccer2d.team.squad import Squad
from soccer2d.world.beliefs import Me
from soccer2d.world.intercept_table import Race
from soccer2d.world.scene import make_scene
from tests.helpers import ROOT, runner, write_notebook

AHEAD = Vec(9.0, 0.0)


@pytest.fixture(scope="module")
def marker():
    with contextlib.closing(Marker.for_own_folder()) as marker:
        yield marker


@pytest.fixture
def versions(short_mission, marker):
    return lambda *cells: versions_of(short_mission, Submission([Notebook("lab", cells)]), marker)


@pytest.fixture
def outcome_of(versions, marker):
    return lambda *cells, **how: play_drill(marker, versions(*cells)[0], CHECK_SEED, **how)


def test_a_check_scores_as_the_same_code_does_in_this_process(outcome_of, short_mission):
    outcome, scope = outcome_of(runner("print('hello')", power=40), replays=2), {}
    exec(runner(power=40), scope)
    book = with_missions(short_mission.teammates, Work({"my_run": scope["my_run"]}))
    assert outcome.values == [one.value for one in short_mission.attempts(book, CHECK_SEED)]
    first, score, following, *others = report(outcome).splitlines()
    assert first == "`my_run` earns bronze." and f"{np.mean(outcome.values):.1f} ± " in score
    assert "silver needs 33 or less" in following and "    hello" in others
    assert [outcome.values[start - 1] for start in outcome.replays] == sorted(outcome.values)[
        :-3:-1
    ]
    [thoughts] = next(iter(outcome.replays.values())).recording.trace.values()
    assert "my_run" in thoughts[0].decided_by


def test_a_rare_error_is_shown_at_its_line_with_its_start_and_the_medal_stands(outcome_of):
    outcome = outcome_of("calls = []", runner("calls.append(1)", "1 / (len(calls) - 40)"))
    first, line, error, start, *_ = report(outcome).splitlines()
    assert first == "`my_run` earns gold, but it has an error." and "ZeroDivisionError" in error
    assert line == "  lab, code cell 2, line 6, in my_run:  1 / (len(calls) - 40)"
    assert outcome.error_start > 1 and f"start {outcome.error_start} of 12" in start


def test_the_replay_of_a_drill_that_errors_have_stopped_shows_the_error(outcome_of):
    outcome = outcome_of(runner("1 / 0"), replays=1)
    [[thoughts]] = [replay.recording.trace.values() for replay in outcome.replays.values()]
    assert outcome.is_stopped and thoughts[0].error.startswith("ZeroDivisionError")
    assert "my_run, line" in thoughts[0].error and thoughts[0].error.endswith("1 / 0")


CATCHES = "try: curved.curve_to(me, target, None)\n    except Exception: pass"


@pytest.mark.parametrize(
    ("line", "why", "place"),
    [
        ("return None", "a `return` is missing", "start 1 "),
        ("while True: pass", "`my_run` was stopped after 3 s", "in my_run:  while True"),
        (CATCHES, "ready-made `soccer2d.skills.run.curved.curve_to`", "start 1 "),
        ("import os; os._exit(1)", "crashed Python", "start 1 "),
    ],
)
def test_an_answer_that_cannot_play_earns_no_medal_and_is_told_why(outcome_of, line, why, place):
    outcome = outcome_of("from soccer2d.skills.run import curved", runner(line))
    assert outcome.medal is Medal.NONE and why in reason(outcome) and place in report(outcome)


def test_an_answer_that_is_too_slow_is_stopped(outcome_of):
    assert "too slow" in reason(outcome_of(runner("sum(range(10**6))"), seconds=0.5))


def test_an_answer_is_not_charged_for_staying_awake_between_cycles(outcome_of, monkeypatch):
    ask, lingerings = Worker.ask, set()

    def noted(*arguments, lingering=False, **named):
        lingerings.add(lingering)
        ask(*arguments, lingering=lingering, **named)

    monkeypatch.setattr(Worker, "ask", noted)
    assert outcome_of(runner()).values and lingerings == {False}


def test_a_mission_may_use_types_constants_and_earlier_labs_but_no_method():
    fence = object.__new__(MissionFence)  # A real one would change this process's modules.
    fence._handed_over = {("soccer2d.skills.run.plain", "run_to")}
    free = [run_to, make_scene, Race, np.hypot, Playbook, Table, FIXED_PLACES, NAIVE.weights]
    banned = [curve_to, PLAYBOOKS, NAIVE, Squad, FOUR_THREE_THREE, functools.partial(curve_to)]
    assert all(fence.screen("module", "name", value) is value for value in free)
    assert all(type(fence.screen("module", "name", value)) is Decoy for value in banned)


def test_the_book_is_no_way_to_the_ready_made_keeper():
    fence = object.__new__(MissionFence)
    fence.taken = []
    keeper = tagged(lambda scene, book: book.guard_point(scene), "my_keeper")
    book = guarded(replace(NAIVE, keep_goal=keeper), {"my_keeper": fence})
    with pytest.raises(ReadyMadeError, match=r"book\.guard_point"):
        book.keep_goal(make_scene(me=(-50, 0), ball=(0, 0), number=1), book)


@pytest.mark.parametrize(
    ("kind", "given", "fitted"),
    [
        (Vec | None, [1, np.float32(2)], Vec(1.0, 2.0)),
        (Vec, Me(x=3.0), Vec(3.0, 0.0)),
        (Tackle | Vec | None, np.array([1, 2]), Vec(1.0, 2.0)),
        (Role, [3.0], Role(3, 0)),
        (dict[int, int], {np.int64(2): 7.0}, {2: 7}),
        (tuple[str | None, int], [None, 4], (None, 4)),
        (
            list[Choice],
            ((1, "pass", (2, 3), 1, 1),),
            [Choice(1.0, Play.PASS, Vec(2.0, 3.0), 1.0, 1.0)],
        ),
    ],
)
def test_a_result_of_another_type_is_converted(kind, given, fitted):
    assert repr(fitter(kind)(given)) == repr(fitted)


@pytest.mark.parametrize(
    ("kind", "given"),
    [
        (Vec, (1, float("nan"))),
        (Vec, "12"),
        (Vec | None, (1, 2, 3)),
        (Turn | Dash, Kick(100, 0)),
        (Turn | Dash, Turn(float("inf"))),
        (Role, (2.5, 0)),
        (list[Choice], None),
        (list[Choice], Choice(1.0, Play.PASS, AHEAD, 1.0, 1.0)),
    ],
)
def test_a_result_that_makes_no_sense_is_refused(kind, given):
    with pytest.raises(MISFIT):
        fitter(kind)(given)


def test_a_stub_is_not_started_and_the_capstones_namesake_is_no_answer(versions, short_mission):
    stub = "def my_run(me, target, power):\n    'Run.'\n    raise NotImplementedError"
    assert versions(stub) == versions(runner(), "def improve(book): return book") == []
    verdict = unwritten(short_mission, Submission([Notebook("lab", [stub])]))
    assert verdict.status is Status.NOT_STARTED


def test_a_table_that_another_cell_fills_is_there(versions):
    cells = ["T = {}", "def fill(): T['power'] = 7", "fill()", runner("return Dash(T['power'])")]
    assert Answers("a", missions=versions(*cells)).playbook().run(Me(), AHEAD, None) == Dash(7)


def test_each_player_has_their_own_globals_and_the_function_is_credited(versions):
    answers = Answers(
        "a", missions=versions("n = []", runner("n.append(1)", "return Dash(len(n))"))
    )
    books = [answers.playbook() for _ in range(2)]
    assert [book.run(Me(), AHEAD, None).power for book in [*books, books[0]]] == [1, 1, 2]
    [thoughts] = drill(answers.squad(), {9: (0, 0)}, AHEAD, cycles=2).recording.trace.values()
    assert "my_run" in thoughts[0].decided_by


def test_the_best_version_plays_and_only_the_first_match_waits(
    short_mission, marker, tmp_path, monkeypatch
):
    write_notebook(tmp_path / "lab.ipynb", [runner(), "POWER = 40"])
    for _ in range(2):
        answers = answers_in(tmp_path, marker=marker)
        assert answers.playbook().run(Me(), AHEAD, None) == Dash(100)
        monkeypatch.setattr(judging, "play_drill", None)


def test_in_a_marked_match_the_step_slot_answers_for_a_function_that_errs(versions):
    troubles, answers = Troubles(), Answers("a", missions=versions(runner("1 / me.x", power=7)))
    run = answers.playbook(troubles).run
    assert run(Me(), AHEAD, NAIVE.weights) == Answers("a").playbook().run(
        Me(), AHEAD, NAIVE.weights
    )
    assert (
        run(Me(x=1.0), AHEAD, None) == Dash(7) and "ZeroDivisionError" in troubles.first["my_run"]
    )


def test_a_training_is_added_to_a_released_weights_file_but_not_to_a_damaged_one(
    versions, tmp_path
):
    released, path = ROOT / "tests/release/stored/weights.json", tmp_path / "weights.json"
    path.write_bytes(released.read_bytes())
    outcome = Outcome(versions(runner())[0], trained={"table": [[0.5]]})
    store_training(outcome, path)
    assert read_learned(path).trained[2].result == outcome.trained
    assert json.loads(released.read_bytes()).items() < json.loads(path.read_bytes()).items()
    assert Answers("a").with_files_in(tmp_path, 2).learned.weights == {}
    assert Answers("a").with_files_in(tmp_path, 18).learned == read_learned(path)
    path.write_text("{mine")
    assert "could not be stored" in store_training(outcome, path) and path.read_text() == "{mine"


TRAINEE = """import numpy as np
def my_learning(env, episodes, rng): return {"table": np.array([rng.random()])}
def my_press(learned, scene): return learned["table"].pop(), 0"""


def test_a_training_goes_by_the_seed_and_plays_once_it_is_stored(marker, tmp_path, caplog):
    path = write_notebook(tmp_path / "lab.ipynb", [TRAINEE])
    [version] = versions_of(MISSIONS[18], Submission.read(path), marker)
    one, other = (play_drill(marker, version, seed, starts=1) for seed in (1, 2))
    assert one.trained != other.trained

    assert answers_in(tmp_path).playbook().press is None
    assert "`my_press` does not play: weights.json has no training" in caplog.text
    store_training(one, tmp_path / "weights.json")
    answers = answers_in(tmp_path)
    places = [answers.playbook().press(None) for _ in range(2)]  # Each player has their own copy.
    assert places == [Vec(*one.trained["table"], 0.0)] * 2 and answers.untrained() == []
    write_notebook(path, [TRAINEE.replace(", 0", ", 1")])
    assert "from before your changes" in answers_in(tmp_path).untrained()[0]
