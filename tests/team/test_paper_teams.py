"""Each paper's team really calls each of its paper's rows in docs/algorithms.md."""

import functools
import pickle
import sys

import pytest

from soccer2d.match.embedded import run
from soccer2d.model.calls import Mode
from soccer2d.model.geometry import Vec
from soccer2d.teaching.assembly import assemble
from soccer2d.teaching.naive import NAIVE
from soccer2d.teaching.steps import IN_TEAM
from soccer2d.team.named import PLAYBOOKS
from soccer2d.team.squad import Squad
from tests.helpers import LEFT, Stage

# I4 and A6 are analyses. What must first be trained is played by `learner`.
ROWS = {
    "riton": {
        "R1": "play_by_phase mark_by_phase wingers_to_the_line",
        "R2": "direct_passes",
        "R3": "through_passes",
        "R4": "danger_dribbles",
        "R5": "danger_shots",
        "R6": "block_route block_point",
        "R7": "mark_nearest pick_nearest against_direct_pass",
        "R8": "danger_rate",
        "R9": "bandit_passes weigh_by_record",
    },
    "itandroids": {
        "I1": "situation",
        "I2, I3": "uncertain_automaton step_uncertain",
        "I5": "mark_by_assignment region_end assign_marks hungarian marking_point press_holder",
        "I6": "mmdr",
    },
    "ziziphus": {
        "Z1": "find_patches",
        "Z2": "matrix_dribbles",
        "Z3": "matrix_passes",
        "Z4": "block_by_regions lines_covered",
    },
    "alice": {
        "A1": "evaluate",
        "A2": "chain_tree search",
        "A3": "voronoi_run voronoi_vertices hand_score",
        "A4": "mark_by_threat pick_threat hand_threat",
    },
    "mirg": {
        "M2": "assign_roles mmdr",
        "M3": "rate_pass rate_shot",
        "M4": "cascade",
        "M5": "keeper_spot",
        "M7": "frame_at",
        "M8": "resample",
        "M9": "pass_targets with_priorities",
    },
    "learner": {"R10": "press_by_table make_move", "A5": "forward"},
}
SITUATIONS = [  # The ball, the row of the player who has it, and the mode.
    (Vec(-5.0, 5.0), 7, Mode.PLAY_ON),
    (Vec(38.0, 6.0), 10, Mode.PLAY_ON),
    (Vec(-12.0, 4.0), 21, Mode.PLAY_ON),
    (Vec(-34.0, -14.0), 20, Mode.PLAY_ON),
    (Vec(51.5, 33.0), 9, Mode.CORNER_KICK),
]
CYCLES = 30


def spying(team, called):
    def note(frame, event, _):
        if event == "call":
            called.add(frame.f_code.co_name)

    def step(percepts, step=team.step):
        sys.setprofile(note)
        try:
            return step(percepts)
        finally:
            sys.setprofile(None)

    team.step = step
    return team


@functools.cache
def called_by(name):
    book, called = PLAYBOOKS[name], set()
    Squad(book).prepare()
    for ball, holder, mode in SITUATIONS:
        places = {row: book.formation(ball, row + 1) for row in range(11)}
        places |= {11 + row: -book.formation(-ball, row + 1) for row in range(11)}
        places[holder] = ball + Vec(-0.6 if holder < 11 else 0.6, 0.0)
        stage, team = Stage(places, noisy=True), spying(Squad(book), called)
        stage.referee.call(mode, None if mode is Mode.PLAY_ON else LEFT, ball)
        steps = run(stage.simulator, team, Squad(PLAYBOOKS["club"]), stage.simulator.sense())
        for _ in range(CYCLES):
            next(steps)
        assert not team.faults
    return called


@pytest.mark.parametrize(("team", "row"), [(team, row) for team in ROWS for row in ROWS[team]])
def test_a_papers_team_calls_each_of_its_rows(team, row):
    assert set(ROWS[team][row].split()) - called_by(team) == set()


def test_mirg_alone_plays_the_weighted_formation():
    ball, homes = Vec(9.0, 9.0), {}
    for name, book in PLAYBOOKS.items():
        homes.setdefault(book.formation(ball, 11), []).append(name)
    assert ["mirg"] in homes.values() and ["reference"] in homes.values() and len(homes) == 3


@pytest.mark.parametrize(
    "book", [*PLAYBOOKS.values(), NAIVE, assemble(IN_TEAM)], ids=lambda b: b.name
)
def test_a_built_in_playbooks_slots_need_no_more_than_plain_pickle(book):
    assert pickle.loads(pickle.dumps(vars(book))).keys() == vars(book).keys()
