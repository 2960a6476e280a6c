"""A running simulation can be copied or pickled, and then continues identically."""

import copy
import pickle

import pytest

from soccer2d.match.embedded import new_match, take_side
from soccer2d.model.calls import Side
from soccer2d.model.commands import Command, Dash
from soccer2d.model.rules import match_params
from soccer2d.team.named import built_in
from soccer2d.team.tracing import Traced

COPIERS = {
    "deepcopy": copy.deepcopy,
    "pickle": lambda value: pickle.loads(pickle.dumps(value)),
    "pickle 5": lambda value: pickle.loads(pickle.dumps(value, 5)),
}


def play(simulator, left, right, percepts, cycles):
    for _ in range(cycles):
        percepts = simulator.play_cycle([*left.step(percepts[:11]), *right.step(percepts[11:])])
    return percepts


def history(simulator):
    frames = simulator.recording.frames
    return [(*frame[:4], repr(frame.players.tolist())) for frame in frames]


@pytest.mark.parametrize("copier", COPIERS.values(), ids=COPIERS)
def test_a_copy_of_a_match_continues_identically_and_on_its_own(copier):
    simulator = new_match(("a", "b"), 3, match_params(), full_state=False)
    left = take_side(simulator, Side.LEFT, Traced(built_in("club")))
    right = take_side(simulator, Side.RIGHT, built_in("mirg"))  # Its localisers are closures.
    percepts = play(simulator, left, right, simulator.step(), 35)
    original = simulator, left, right, percepts
    twin, before = copier(original), history(simulator)
    play(*twin, 25)
    assert history(simulator) == before
    play(*original, 25)
    assert history(twin[0]) == history(simulator)
    assert simulator.game.ball.position != before[-1][3].position
    assert twin[2].faults == twin[1].team.faults == {}


@pytest.mark.parametrize("copier", COPIERS.values(), ids=COPIERS)
def test_a_command_that_waits_for_the_step_is_copied_too(copier):
    simulator = new_match(("a", "b"), 0, match_params(), full_state=True)
    simulator.kick_off()
    simulator.command(5, Command(Dash(100.0), turn_neck=20.0))
    twin = copier(simulator)
    twin.step()
    assert twin.game.players[5].vx > 0.1 and twin.frame().players[5].neck == 20.0
    assert simulator.game.players[5].vx == 0
