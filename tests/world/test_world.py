import numpy as np
import perception
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from soccer2d.model.calls import OURS, Call, Mode
from soccer2d.model.commands import Command, Dash, Kick, LegDash, Turn, ViewWidth
from soccer2d.model.geometry import Vec, distance, wrap
from soccer2d.model.percepts import BodySense, Percept, Speech
from soccer2d.model.rules import Rules
from soccer2d.model.state import number_of, side_of
from soccer2d.model.table import table
from soccer2d.world.beliefs import NEVER
from soccer2d.world.intercept_table import fastest
from soccer2d.world.localisation.particle_filter import particle_localiser
from soccer2d.world.localisation.weighted_fixes import plain_localiser
from soccer2d.world.messages import Report, encode
from soccer2d.world.tracking.nearest_neighbour import track_nearest
from soccer2d.world.world import World
from tests.helpers import Stage

NARROW, WIDE = ViewWidth.NARROW, ViewWidth.WIDE


class Watcher:
    """One player's world, fed from a stage."""

    def __init__(self, stage, index=1, **slots):
        self.stage, self.index = stage, index
        self.world = World(stage.game.rules, number_of(index), **slots)
        stage.game.announce(stage.game.mode)

    def step(self, action=None, others=None, view=NARROW, times=1, arrives=True):
        command = Command(action, view=view)
        for _ in range(times):
            self.world.did(command)
            self.stage.step({**(others or {}), self.index: command if arrives else Command()})
            scene = self.world.update(self.stage.percepts[self.index])
        return scene


@settings(max_examples=60)
@given(st.floats(-50, 50), st.floats(-32, 32), st.floats(-180, 180), st.sampled_from([1, 12]))
def test_one_wide_look_places_him_in_his_own_frame(x, y, body, index):
    stage = Stage({index: (x, y, body)}, ball=(52, 33.9))
    me, side = Watcher(stage, index).step(view=WIDE, times=3).me, side_of(index)
    assert distance(me, Vec(x, y) * side) < 0.25
    assert abs(wrap(me.body - body - 90 * (1 - side))) < 0.6


def test_he_finds_himself_from_outside_the_pitch_and_after_being_moved():
    stage = Stage({1: (-6, -37, 70)})
    watcher = Watcher(stage)
    assert watcher.step().me.position == approx((-6, -37), abs=0.2)
    stage.players[1].x, stage.players[1].y = 20, 10
    assert watcher.step().me.position == approx((20, 10), abs=0.2)


def test_a_lost_command_is_not_believed():
    watcher = Watcher(Stage({1: (0, 5)}))
    watcher.step(view=WIDE, times=3)
    assert watcher.step(Turn(90), view=WIDE, arrives=False).me.body == approx(0, abs=0.5)
    assert watcher.step(Turn(90), view=WIDE).me.body == approx(90, abs=1)


def test_with_the_full_state_the_ball_is_not_doubted_at_a_penalty():
    stage = Stage({1: (0, 0)}, ball=(10, 0), fullstate_l=True)
    watcher = Watcher(stage)
    stage.game.announce(Call(Mode.PENALTY_SETUP, OURS))
    scene = watcher.step()
    assert scene.penalties == 1 and not scene.ball.doubted


def test_the_ball_rolls_on_out_of_sight_and_ages():
    stage = Stage({1: (0, 0)}, ball=(10, 0), velocity=(0, 1))
    watcher = Watcher(stage)
    watcher.step(times=3)
    watcher.step(Turn(-60))
    ball = watcher.step(times=4).ball
    assert ball.age == 5 and not ball.doubted and distance(ball, stage.ball) < 0.6


def test_his_own_kick_is_known_without_a_look():
    stage = Stage({1: (0, 0)}, ball=(0.6, 0))
    watcher = Watcher(stage)
    watcher.step(view=WIDE, times=3)
    ball = watcher.step(Kick(80, 45), view=WIDE).ball
    assert ball.velocity == approx(stage.ball.velocity, abs=0.05) and ball.last_touch == OURS


def test_what_is_not_where_it_was_expected_is_doubted():
    stage = Stage({1: (0, 0), 12: (15, 1)}, ball=(15, -2))
    watcher = Watcher(stage)
    scene = watcher.step()
    assert not scene.ball.doubted and not scene.opponents[1].doubted
    stage.ball.x = stage.players[12].x = -15
    scene = watcher.step()
    assert scene.ball.doubted and scene.opponents[1].doubted and scene.opponents[1].age == 1


def test_players_keep_their_tracks_when_their_shirts_fade():
    stage = Stage({1: (-30, 0), 14: (-15, -3), 17: (-15, 3)}, ball=(9, 30))
    scene = Watcher(stage).step(others={14: Dash(100), 17: Dash(70)}, times=45)
    assert np.flatnonzero(scene.players["age"] < NEVER).tolist() == [1, 14, 17]
    for row in (14, 17):
        assert stage.players[row].x > 12 and distance(scene.players[row], stage.players[row]) < 2.5


def test_a_player_first_seen_from_afar_moves_to_his_own_row():
    stage = Stage({1: (-30, 0), 18: (20, 0, 180)}, ball=(9, 30))
    watcher = Watcher(stage)
    assert (watcher.step().opponents["age"] == 0).sum() == 1
    scene = watcher.step(others={18: Dash(100)}, times=40)
    assert np.flatnonzero(scene.opponents["age"] < NEVER).tolist() == [7]


def test_a_teammate_tells_of_the_ball_and_of_a_player():
    stage = Stage({1: (0, 0), 2: (-21, 0)}, ball=(-20, 5), velocity=(0, 1))
    watcher = Watcher(stage)
    watcher.step()
    words = encode(Report(stage.ball.position, stage.ball.velocity, 0, 2, 15, Vec(-30, 10)))
    scene = watcher.step(others={2: Command(say=words)})
    assert distance(scene.ball, stage.ball) < 0.15 and (scene.ball.age, scene.receiver) == (1, 2)
    [known] = scene.opponents[scene.opponents["age"] < NEVER]
    assert known.position == approx((-30, 10), abs=0.1)


@pytest.mark.parametrize(
    "speech", [Speech(OURS.other, -1, 0, encode(Report())), Speech(OURS, 3, 0, "BbcygenmTW")]
)
def test_opponents_and_other_languages_are_not_believed(speech):
    stage = Stage({1: (0, 0)}, ball=(-20, 5)).step()
    stage.percepts[1].speech = (speech,)
    assert World(stage.game.rules, 2).update(stage.percepts[1]).ball.age == NEVER


def test_it_beats_helios_base_on_the_same_messages(recordings):
    helios = {"self": 0.041, "body": 0.55, "ball": 0.50, "ball_velocity": 0.157, "opponents": 2.29}
    ours = perception.measure(recordings / "wire")
    assert [key for key in helios if ours[key] > helios[key]] == []


def test_he_feels_a_curve_without_looking_and_only_if_it_arrived():
    for arrives in (True, False):
        stage = Stage({1: (10, 10)})
        watcher = Watcher(stage)
        watcher.step(view=WIDE, times=4)
        for _ in range(3):  # Two of three cycles bring no sight.
            me = watcher.step(LegDash(Dash(100), Dash(50)), view=WIDE, arrives=arrives).me
            assert me.body == approx(stage.players[1].body, abs=1.5)


def test_a_lost_call_of_play_on_is_made_up_for():
    world, body = World(Rules(), 2), table(BodySense, 1)[0]
    world.update(Percept(0, body, calls=(Call(Mode.KICK_IN, OURS),)))
    modes = [world.update(Percept(cycle, body)).mode.what for cycle in range(1, 200)]
    assert set(modes[:130]) == {Mode.KICK_IN} and modes[-1] is Mode.PLAY_ON


@pytest.mark.parametrize("localiser", [plain_localiser, particle_localiser])
def test_a_localiser_in_plain_python_follows_a_run_and_a_jump(localiser):
    stage = Stage({1: (-10, 5, 30)})
    watcher = Watcher(stage, localiser=localiser)
    assert distance(watcher.step(Dash(100), view=WIDE, times=20).me, stage.players[1]) < 0.3
    stage.players[1].x = -30
    assert distance(watcher.step(times=4).me, stage.players[1]) < 0.3


def test_a_localiser_is_told_the_movement_since_its_last_answer():
    guesses = []

    def stay_home(guess, landmarks):
        guesses.append(guess)
        return Vec(-20.0, 0.0)

    stage = Stage({1: (0, 0)})
    me = Watcher(stage, localiser=lambda number: stay_home).step(Dash(100), times=12).me
    assert me.position == (-20, 0) and guesses[-1].position == me.position + guesses[-1].moved
    assert guesses[-1].moved == approx(stage.players[1].velocity / 0.4, abs=0.05)
    assert 0 < guesses[-1].variance < 0.01


@pytest.mark.parametrize("answer", [None, Vec(float("nan"), 0.0)])
def test_a_localiser_that_gives_no_place_is_named(answer):
    watcher = Watcher(Stage({1: (0, 0)}), localiser=lambda number: lambda guess, marks: answer)
    with pytest.raises(ValueError, match="the localiser returned"):
        watcher.step(times=3)


def test_a_tracker_in_plain_python_takes_the_place_of_the_filters():
    def watch(track):
        stage = Stage({1: (0, 0), 14: (12, 3)}, ball=(8, -2), velocity=(0.3, 0.2))
        return stage, Watcher(stage, track=track).step(others={14: Dash(50)}, times=5)

    stage, scene = watch(track_nearest)
    assert distance(scene.ball, stage.ball) < 0.6 and scene.race.opponent == 14
    assert scene.ball.velocity == approx(stage.ball.velocity, abs=0.1)
    assert distance(scene.players[14], stage.players[14]) < 1.0
    _, blind = watch(lambda scene, sightings: None)
    assert blind.ball.age == blind.players[14].age == NEVER and blind.players[1].age == 0


def test_an_intercept_table_in_plain_python_decides_the_race():
    def by_distance(players, me, ball, decay):
        for player in players:
            player.reach = round(distance(player, ball)) if player.age < NEVER else NEVER
        return fastest(players, me.number - 1)

    stage = Stage({1: (0, 0), 14: (8, 0)}, ball=(5, 0))
    race = Watcher(stage, intercept_table=by_distance).step(times=3).race
    assert (race.mine, race.opponent_cycles, race.opponent) == (5, 3, 14)


@pytest.mark.parametrize("report", [Report(row=22), Report(row=-2), Report(receiver=12)])
def test_a_report_of_a_player_who_does_not_exist_is_refused(report):
    world = World(Rules(), 2, listen=lambda text: report)
    with pytest.raises(ValueError, match="does not exist"):
        world.update(Percept(0, table(BodySense, 1)[0], speech=(Speech(OURS, 3, 0, "hi"),)))


def test_a_player_at_ease_counts_the_race_down_until_the_ball_is_kicked():
    stage = Stage({1: (-15, 0), 2: (8, 3), 14: (0.6, 0, 180), 15: (9, 0)}, ball=(0, 0))
    world = Watcher(stage).world

    def step(commands=None, at_ease=True):
        stage.step({1: Command(view=NARROW), **(commands or {})})
        return world.update(stage.percepts[1], at_ease).race

    for _ in range(4):
        race = step(at_ease=False)
    assert step() == race and world.is_quiet
    kicked = step({14: Kick(100, 0)})
    assert not world.is_quiet and kicked.mine < race.mine - 5
    kicked = step(at_ease=False)
    assert step().mine == kicked.mine - 1 and world.is_quiet
    stage.game.announce(Call(Mode.PLAY_ON))
    step()
    assert not world.is_quiet
