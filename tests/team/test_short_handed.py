"""A team from which players have been sent off, or have left."""

import dataclasses
import itertools

import pytest

from soccer2d.match.embedded import run
from soccer2d.model.calls import Call, Event, Mode
from soccer2d.model.commands import Catch
from soccer2d.model.geometry import Vec, distance
from soccer2d.model.percepts import UNKNOWN, BodySense, Percept, TeamSheet
from soccer2d.model.rules import Rules
from soccer2d.model.table import table
from soccer2d.sim.referee.shoot_out import ShootOut
from soccer2d.team.named import CLUB, REFERENCE
from soccer2d.team.player import decide
from soccer2d.team.short_handed import share_places
from soccer2d.team.squad import Idle, Squad
from soccer2d.world.beliefs import NEVER
from soccer2d.world.scene import known, make_scene
from soccer2d.world.world import World
from tests.helpers import LEFT, RIGHT, Stage


def play_without(shirt, book, ball, told=True, **params):
    """Return a stage with the left team alone on it, and its steps. That shirt leaves at once."""
    players = {n - 1: book.formation(ball, n) for n in range(1, 12)}
    stage = Stage(players, ball, noisy=True, **params)
    stage.game.announce(Call(Mode.PLAY_ON))
    team = Squad(book)
    steps = run(stage.simulator, team, Idle(), stage.simulator.sense())
    next(steps)
    stage.game.send_to_bench(shirt - 1)
    if told:
        stage.game.announce(Call(Event.RED_CARD, LEFT, shirt))
    return stage, team, steps


def test_whoever_is_missing_the_goal_and_the_defence_are_filled_and_the_rest_stay_put():
    for count in range(1, 5):
        for missing in itertools.combinations(range(1, 12), count):
            present = [shirt for shirt in range(1, 12) if shirt not in missing]
            places = share_places(missing, in_goal=present[0])
            assert sorted(places) == sorted(places.values()) == [*range(1, 12)]
            assert {1, 2, 3, 4, 5, 6} <= {places[shirt] for shirt in present}
            assert sum(places[shirt] != shirt for shirt in present) <= count + (1 in missing)


@pytest.mark.parametrize("book", [REFERENCE, CLUB], ids=lambda book: book.name)
@pytest.mark.parametrize(("shirt", "cover"), [(1, 2), (3, 10), (11, 10)])
def test_a_teammate_takes_the_place_of_one_who_was_sent_off(shirt, cover, book):
    ball = Vec(-36.0, -34.0)
    stage, team, steps = play_without(shirt, book, ball)
    stage.referee.call(Mode.KICK_IN, RIGHT, ball)
    for _ in range(90):
        next(steps)
    place = book.formation(ball, shirt) if shirt > 1 else book.guard_point(make_scene((0, 0), ball))
    assert distance(stage.players[cover - 1], place) < 5
    scenes = [player.world.scene for n, player in team.players.items() if n != shirt]
    assert all(scene.players[shirt - 1].age == NEVER for scene in scenes)
    assert team.faults == {}


def test_a_teammate_who_stands_lifeless_by_the_ball_is_not_counted_on_nor_taken_for_another():
    stage = Stage({5: (0, 0), 6: (9.5, 0), 7: (5, 5)}, ball=(10, 0), noisy=True)
    world, sheet = World(Rules(), 6), TeamSheet(dict.fromkeys(range(1, 12), 0), 1, lifeless=(7,))
    for _ in range(8):
        scene = world.update(dataclasses.replace(stage.step().percepts[5], team_sheet=sheet))
    assert [mate.number for mate in known(scene.teammates)] == [6, 8]
    assert scene.missing == (7,) and scene.race.teammate == 7


def test_a_pass_is_called_by_the_shirt_of_the_player_who_covers():
    scene = make_scene((-20, 0), (-19.5, 0), opponents=[(50, 0), (-20, 2.5)], number=6)
    cover = scene.players[9]
    cover.x, cover.y, cover.age, scene.missing = -10.0, -10.0, 0, (3,)
    passer = dataclasses.replace(
        REFERENCE, choose_play=lambda scene, book: max(book.find_passes(scene, book.weights, True))
    )
    decide(scene, passer)
    assert scene.memory.passing.receiver == 10 and scene.missing == (3,)


def test_a_player_in_goal_catches_only_after_the_coach_has_named_them():
    scene = make_scene((-50, 0), (-49.3, 0), opponents=[(50, 0)], number=2)
    scene.missing = (1,)
    assert not isinstance(decide(scene, REFERENCE), Catch)
    scene.keeper = 2
    assert isinstance(decide(scene, REFERENCE), Catch)


def test_a_team_sheet_brings_back_a_player_who_had_left_but_not_one_who_was_sent_off():
    world, body = World(Rules(), 5), table(BodySense, 1)[0]
    full = dict.fromkeys(range(1, 12), UNKNOWN)
    without_1 = TeamSheet({shirt: UNKNOWN for shirt in full if shirt != 1}, keeper=0)
    red_card = Call(Event.RED_CARD, LEFT, 9)
    assert world.update(Percept(1, body, calls=(red_card,), team_sheet=without_1)).missing == (1, 9)
    assert world.update(Percept(2, body, team_sheet=TeamSheet(full, 1))).missing == (9,)


@pytest.mark.parametrize("told", [True, False])
@pytest.mark.parametrize(("mode", "spot"), [(Mode.GOAL_KICK, (-47, 9.16)), (Mode.KICK_IN, (0, 34))])
def test_a_restart_is_taken_without_the_usual_taker(mode, spot, told):
    ball = Vec(*map(float, spot))
    taker = min(range(1, 12), key=lambda shirt: distance(REFERENCE.formation(ball, shirt), ball))
    stage, _, steps = play_without(1 if mode is Mode.GOAL_KICK else taker, REFERENCE, ball, told)
    stage.referee.call(mode, LEFT, ball)
    next(steps)
    while not stage.simulator.calls or stage.simulator.calls[-1][1].what is mode:
        next(steps)
    assert stage.simulator.calls[0][1].what is Mode.PLAY_ON  # And not a dropped ball.


@pytest.mark.parametrize(("shirt", "told"), [(11, True), (11, False), (10, False)])
def test_every_penalty_is_taken_whether_or_not_the_team_knows_who_is_missing(shirt, told):
    stage, team, steps = play_without(shirt, REFERENCE, Vec(0.0, 0.0), told)
    stage.referee.shoot_out, calls = ShootOut(stage.game), []
    for _ in steps:
        calls += [call.what for _, call in stage.simulator.calls if call.side is LEFT]
    assert calls.count(Mode.PENALTY_TAKEN) == calls.count(Mode.PENALTY_READY) >= 3
    assert Event.PENALTY_FOUL not in calls and team.faults == {}
