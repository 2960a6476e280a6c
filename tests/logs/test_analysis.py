"""Scripted moves, whose events are known beforehand."""

import pytest

from soccer2d.logs.analysis import EVENT_TABLES, Analysis
from soccer2d.logs.recording import Recording
from soccer2d.match.embedded import play_match
from soccer2d.model.commands import Catch, Dash, Kick, Tackle
from soccer2d.model.geometry import distance
from soccer2d.model.rules import Rules
from soccer2d.team.named import built_in
from tests.helpers import LEFT, RIGHT, Stage


def film(players, ball, *script):
    """Each part of the script is a player's index and his action, done once he has the ball."""
    stage = Stage(players, ball).luck(True)
    recording = Recording(Rules(), {LEFT: "A", RIGHT: "B"}, [stage.simulator.frame()])
    stage.simulator.recording = recording
    for index, action in script:
        for _ in range(60):
            if distance(stage.players[index], stage.ball) < 1.05 or isinstance(action, Dash):
                break
            stage.step()
        stage.step({index: action})
    stage.step(times=25)
    return Analysis(recording)


def rows(table, columns):
    return table[columns.split()].values.tolist()


def test_a_pass_and_a_goal():
    match = film(
        {6: (30, 0), 8: (40, 0), 11: (50, 20), 12: (45, 20)},
        (30.5, 0),
        (6, Kick(50, 0)),
        (8, Kick(100, 0)),
    )
    assert rows(match.passes, "player receiver kind outcome") == [[7, 9, "forward", "completed"]]
    assert rows(match.shots, "team player outcome") == [["A", 9, "goal"]]
    assert rows(match.goals, "team player own_goal passes") == [["A", 9, False, 1]]
    assert match.turnovers.empty and len(match.kicks) == 2


def test_the_right_teams_events_are_in_its_own_frame():
    match = film({19: (-40, 3, 180), 0: (-50, 3)}, (-40.5, 3), (19, Kick(70, 0)), (0, Catch(0)))
    assert rows(match.shots, "team x y aim_y outcome") == [
        ["B", 40.5, -3, pytest.approx(-3), "saved"]
    ]
    assert rows(match.saves, "team player by") == [["A", 1, "catch"]] and match.passes.empty


def test_a_kick_at_thin_air_is_no_kick():
    stage = Stage({6: (0, 0)}, (5, 0))
    stage.simulator.recording = recording = Recording(Rules(), {}, [stage.simulator.frame()])
    stage.step({6: Kick(100, 0)})
    assert Analysis(recording).kicks.empty and len(recording.entries) == 1


@pytest.mark.parametrize(("stop", "cause"), [(Kick(30, 0), "intercepted"), (Tackle(0), "tackled")])
def test_a_lost_pass_is_a_turnover(stop, cause):
    match = film({6: (0, 0), 14: (10, 0, 180)}, (0.5, 0), (6, Kick(60, 0)), (14, stop))
    assert rows(match.passes, "team outcome receiver") == [["A", cause, 0]]
    assert rows(match.turnovers, "team player cause") == [["A", 7, cause]]
    assert rows(match.tackles, "team won") == [["B", True]] * (cause == "tackled")


@pytest.mark.parametrize(
    ("players", "ball", "kick", "kind"),
    [
        ({6: (45, 20), 8: (45, 5)}, (45, 19.5), Kick(80, -90), "cross"),
        ({6: (0, 0), 8: (-9, 0)}, (-0.5, 0), Kick(60, 180), "back"),
        ({6: (10, 0), 8: (25, 0), 11: (50, 9), 12: (20, 9)}, (10.5, 0), Kick(70, 0), "through"),
    ],
)
def test_kinds_of_pass(players, ball, kick, kind):
    assert film(players, ball, (6, kick), (8, Kick(1, 0))).passes["kind"].tolist() == [kind]


def test_a_dribble_with_its_distance_and_idle_cycles():
    touch = [(6, Kick(28, 0)), *[(6, Dash(100))] * 3]
    match = film({6: (0, 0)}, (0.5, 0), *touch, (6, Kick(9, 0)), *touch[1:], (6, Kick(0, 0)))
    assert rows(match.dribbles, "player touches outcome") == [[7, 2, "kept"]] and match.passes.empty
    [player] = match.players.itertuples()
    assert player.distance == pytest.approx(6.0, abs=0.01)  # Six dashes of 0.6/(1 - 0.4) m.
    assert player.idle_cycles == len(match.frames) - 1 - 9


def test_a_deflected_shot_is_the_shooters_goal_and_a_blunder_an_own_goal():
    players = {6: (40, 0), 12: (48, 0.5)}
    deflected = film(players, (40.5, 0), (6, Kick(80, 0)), (12, Kick(5, 0)))
    assert rows(deflected.goals, "team player own_goal") == [["A", 7, False]]
    assert deflected.shots["outcome"].tolist() == ["goal"]
    blunder = film(players, (48.5, 0.5), (12, Kick(80, 0)))
    assert rows(blunder.goals, "team player own_goal") == [["A", 2, True]] and blunder.shots.empty


def test_the_tables_of_a_match_add_up():
    result = play_match(built_in("reference"), built_in("rookie"), seed=2, cycles=700)
    match = Analysis(result.recording)
    assert len(match.goals) == sum(result.score.goals) > 0
    assert len(match.kicks) == result.recording.frames[-1].players["kicks"].sum()
    assert 0.97 < match.possession["cycles"].sum() / match.footage.in_play.sum() <= 1
    assert (
        len(match.positions) == 22 * len(match.frames) and match.players["idle_cycles"].sum() == 0
    )


def test_no_frames_give_empty_tables_with_their_columns():
    match = Analysis(Recording(Rules(), {}))
    for name in (*EVENT_TABLES, "positions", "commands"):
        table = getattr(match, name)
        assert "team" in table.columns and (table.empty or name == "possession")
