"""A drill from a frame of a log."""

import numpy as np
import pytest

from soccer2d import CLUB, REFERENCE, Idle, Soccer2dError, drill_from, start_at
from soccer2d.logs.reader import read_logs
from soccer2d.logs.recording import Recording
from soccer2d.match.practice import stage
from soccer2d.model.calls import SHOOT_OUT, Call, Mode
from soccer2d.model.commands import Catch, Command, Kick, Tackle
from soccer2d.model.state import Status
from soccer2d.team.player import Player
from tests.helpers import LEFT, RIGHT, Stage

HIDDEN = ("tackle_cycles", "foul_cycles", "status", "type_id", "stamina", "x", "vy", "body")


def logged(players, **options):
    """Return a stage without noise, and the recording that it fills."""
    pitch = Stage(players, **options)
    pitch.simulator.recording = Recording(pitch.game.rules, {}, [pitch.simulator.frame()])
    return pitch, pitch.simulator.recording


def resumed(recording, cycle, side="left", step=0, full_state=True):
    return stage(start_at(recording, cycle, side, step), ("a", "b"), 0, full_state)


def test_a_player_who_has_tackled_stays_down_for_as_long():
    pitch, recording = logged({3: (0, 0), 15: (9, 9)}, ball=(1, 0))
    pitch.players[3].stamina, pitch.players[3].vy = 3000, 0.4
    pitch.step({3: Tackle(0)})
    pitch.step(times=3)
    truth = pitch.game.player_table.copy()
    pitch.step(times=10)
    again = resumed(recording, 4).game.player_table
    assert truth["tackle_cycles"][3] == 6
    assert again[[*HIDDEN]].tolist() == truth[[*HIDDEN]].tolist()


@pytest.mark.parametrize(("side", "taker"), [("left", RIGHT), ("right", LEFT)])
def test_the_last_touch_decides_the_kick_in(side, taker):
    pitch, recording = logged({3: (0, 20, 90), 15: (-30, 0)}, ball=(0, 20.5))
    pitch.step({3: Kick(80, 0)})
    pitch.step(times=2)
    result = drill_from(start_at(recording, 3, side), Idle(), against=Idle())
    assert result.recording.frames[-1].mode == Call(Mode.KICK_IN, taker)
    assert result.recording.frames[0].ball.y == pitch.ball.y * (1 if side == "left" else -1)


def test_offside_is_judged_from_the_pass_before_the_start():
    pitch, recording = logged({3: (0, 0), 8: (20, 0), 11: (50, 0), 12: (15, 20)}, ball=(0.5, 0))
    pitch.step({3: Kick(100, 0)})
    pitch.players[12].x = 40  # Too late: the forward was offside when the pass was kicked.
    pitch.step(times=2)
    result = drill_from(start_at(recording, 3), CLUB, against=Idle())
    assert result.recording.frames[-1].mode == Call(Mode.OFFSIDE, LEFT)


def test_a_keeper_still_holds_the_ball_and_the_drill_lasts_beyond_the_restart():
    pitch, recording = logged({0: (-48, 0), 4: (-30, 10), 19: (-20, -20)}, ball=(-47.2, 0))
    pitch.step({0: Catch(0)})
    pitch.step(times=2)
    assert (
        resumed(recording, 3).game.holder == 0 and resumed(recording, 3, "right").game.holder == 11
    )
    modes = [one.mode.what for one in drill_from(start_at(recording, 3), CLUB).recording.frames]
    assert modes[0] is Mode.FREE_KICK and Mode.PLAY_ON in modes


def test_a_keeper_in_another_shirt_changes_shirts_with_number_one():
    pitch, recording = logged({0: (-10, 0), 6: (-50, 0)})
    pitch.players[0].status, pitch.players[6].status = (
        Status.PRESENT,
        Status.PRESENT | Status.GOALIE,
    )
    pitch.step()
    players = resumed(recording, 1).game.players
    assert (players[0].x, players[6].x) == (-50, -10) and players[0].status & Status.GOALIE


def test_with_noisy_senses_a_player_begins_by_knowing_what_is_behind_them():
    _, recording = logged({3: (0, 0), 15: (-12, 3)}, ball=(-8, 1))
    simulator = resumed(recording, 0, full_state=False)
    player = Player(CLUB, 4, simulator.game.rules)
    player.act(simulator.percepts[3])
    scene = player.world.scene
    assert scene.ball.position == pytest.approx((-8, 1), abs=0.6) and scene.me.view_width == 120
    assert scene.opponents[4].position == pytest.approx((-12, 3), abs=0.8)


def test_a_start_needs_a_frame_that_can_be_played():
    pitch, recording = logged({3: (0, 0)})
    recording.frames.append(pitch.simulator.frame()._replace(mode=Call(Mode.TIME_OVER)))
    for arguments, message in (
        ((0, "left", 1), "The match is over"),
        ((7,), "no cycle 7"),
        ((0, "up"), "`side` must be"),
    ):
        with pytest.raises(Soccer2dError, match=message):
            start_at(recording, *arguments)
    with pytest.raises(Soccer2dError, match="needs a start first"):
        drill_from(CLUB, CLUB)


@pytest.fixture(scope="module")
def real(recordings):
    return read_logs(recordings / "wire" / "match.rcg.gz")


def test_a_real_moment_keeps_its_bodies_and_differs_from_seed_to_seed(real):
    logged_frame = next(one for one in real.frames if one.moment.cycle == 1200)
    start, ends = start_at(real, 1200), []
    for seed in (0, 0, 1):
        frames = drill_from(start, REFERENCE, seed=seed, cycles=10, trace=False).recording.frames
        ends.append(frames[-1].ball)
        for column in ("x", "vy", "body", "stamina", "type_id"):
            assert (frames[0].players[column] == logged_frame.players[column]).all()
    assert ends[0] == ends[1] != ends[2] and len({*frames[-1].players["type_id"]}) > 5


def test_every_play_mode_of_a_real_match_can_be_resumed(real):
    firsts = {frame.mode: frame.moment for frame in reversed(real.frames[:-20])}
    assert len(firsts) > 6
    for mode, (cycle, step) in firsts.items():
        first = min(one.moment.stopped for one in real.frames if one.moment.cycle == cycle)
        simulator = resumed(real, cycle, "right", step - first)
        simulator.play_cycle([Command()] * 22)
        assert simulator.game.mode == mode.seen_by(RIGHT)
        assert np.isfinite(simulator.game.player_table["x"]).all()


def test_a_real_penalty_is_taken_again_at_the_same_goal(recordings):
    log = read_logs(recordings / "formats" / "shoot-out.rcg.gz")
    taken = next(one for one in log.frames if one.mode == (Mode.PENALTY_TAKEN, RIGHT, None))
    start = start_at(log, taken.moment.cycle, "right")
    result = drill_from(start, CLUB, against=Idle(), cycles=300, trace=False)
    frames = result.recording.frames
    assert {one.mode.what for one in frames} <= SHOOT_OUT and frames[0].ball.x * taken.ball.x < 0
    assert result.score.penalties_scored[0] + result.score.penalties_missed[0] == 1
    assert Mode.PENALTY_TAKEN in {one.mode.what for one in frames}
