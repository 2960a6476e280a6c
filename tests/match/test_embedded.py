import functools

import numpy as np
import pytest

from soccer2d import Soccer2dError
from soccer2d.logs.writer import rcg_lines
from soccer2d.match.drill import drill
from soccer2d.match.embedded import play_match
from soccer2d.model.calls import OURS, THEIRS, Mode
from soccer2d.team.named import REFERENCE, built_in
from soccer2d.team.squad import Idle, Squad


def test_a_seed_fixes_the_match():
    team = Squad(REFERENCE)  # Used again, it must remember nothing.
    logs = [
        list(rcg_lines(play_match(team, Squad(REFERENCE), seed, 200).recording))
        for seed in (5, 5, 6)
    ]
    assert logs[0] == logs[1] != logs[2]


def test_a_team_that_reads_its_own_percepts_hears_both_teams():
    heard = set()

    class Listener(Squad):
        def step(self, percepts):
            heard.update(words.side for percept in percepts for words in percept.speech)
            return super().step(percepts)

    listened = play_match(Listener(REFERENCE), Squad(REFERENCE), cycles=60).recording
    plain = play_match(Squad(REFERENCE), Squad(REFERENCE), cycles=60).recording
    assert heard == {OURS, THEIRS} and [*rcg_lines(listened)] == [*rcg_lines(plain)]


@pytest.mark.parametrize("side", [1, -1])
def test_the_reference_team_beats_an_idle_one_by_ten(side):
    goals = play_match(*(Squad(REFERENCE), Idle())[::side], record=False).score.goals[::side]
    assert goals[0] - goals[1] >= 10


@functools.cache
def mirror_match(name):
    teams = built_in(name), built_in(name)
    return teams, play_match(*teams).recording.frames


@pytest.mark.parametrize("name", ["medley", "reference"])
def test_a_full_match_is_played_cleanly(name):
    teams, frames = mirror_match(name)
    assert teams[0].faults == teams[1].faults == {}
    assert frames[-1].mode.what is Mode.TIME_OVER and frames[-1].players["kicks"].sum() > 500
    players = np.concatenate([frame.players for frame in frames])
    assert players["recovery"][players["capacity"] > 0].min() == 1


def test_no_player_of_the_reference_team_is_ever_exhausted():
    players = np.concatenate([frame.players for frame in mirror_match("reference")[1]])
    assert players["recovery"].min() == 1


@pytest.mark.parametrize("name", ["medley", "reference"])
def test_stamina_lasts_the_match(name):
    assert np.mean([frame.players["recovery"] for frame in mirror_match(name)[1]]) > 0.99


@pytest.mark.parametrize("cycles", [2, 7, 33])
def test_a_match_may_have_any_length(cycles):
    assert play_match(Idle(), Idle(), cycles=cycles).recording.frames[-1].moment.cycle == cycles


def test_a_drill_starts_as_placed_and_ends_on_its_condition():
    result = drill(
        REFERENCE, {7: (0, 3, 90)}, (5, 0), {2: (-20, 0)}, until=lambda frame: frame.ball.x > 12
    )
    first, *_, before_last, last = result.recording.frames
    assert first.players[["x", "y", "body"]][[6, 12]].tolist() == [(0, 3, 90), (-20, 0, 180)]
    assert before_last.ball.x <= 12 < last.ball.x


def test_a_drill_works_on_noisy_senses_too():
    assert drill(REFERENCE, {9: (30, 5, 150)}, (35, 0), full_state=False).score.goals == (1, 0)


@pytest.mark.parametrize(
    ("players", "words"), [({12: (0, 0)}, "Shirt numbers"), ({2: (90, 0)}, "too far off")]
)
def test_a_drill_refuses_what_cannot_be(players, words):
    with pytest.raises(Soccer2dError, match=words):
        drill(REFERENCE, players, (0, 0))
