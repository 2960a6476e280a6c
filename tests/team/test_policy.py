import json
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from soccer2d import CLUB, Catch, Dash, Kick, Soccer2dError, Tackle, Turn, drill, make_scene
from soccer2d.cli.teams import find_team
from soccer2d.learn.tasks import last_frame
from soccer2d.model.commands import validate
from soccer2d.model.geometry import direction, wrap
from soccer2d.team.learned import Learned, read_learned
from soccer2d.team.player import decide
from soccer2d.team.policy import Controls, NetworkPolicy, Skill, layers_of, with_policy

PLACES = st.tuples(st.floats(-70, 70), st.floats(-50, 50))
SCENES = st.builds(
    make_scene,
    me=PLACES,
    ball=PLACES,
    teammates=st.lists(PLACES, max_size=3),
    opponents=st.lists(PLACES, max_size=3),
    ball_velocity=st.tuples(st.floats(-3, 3), st.floats(-3, 3)),
    body=st.floats(-180, 180),
    number=st.sampled_from([1, 9]),
)


def always(skill, teammates=0):
    return with_policy(CLUB, lambda observation: skill, Controls(teammates=teammates), [9])


def random_network(controls, hidden=4, **options):
    rng, inputs, outputs = np.random.default_rng(0), len(controls.names), controls.action_size
    shapes = [(hidden, inputs), hidden, (outputs, hidden), outputs]
    parameters = [rng.normal(size=shape) for shape in shapes]
    return NetworkPolicy(controls, layers_of(parameters), **options), parameters


@settings(max_examples=40)
@given(SCENES)
def test_any_scene_gives_a_bounded_observation_and_every_skill_a_command(scene):
    controls = Controls(teammates=2, opponents=2)
    observation = controls.observe(scene)
    assert observation.shape == (len(controls.names),) and abs(observation).max() <= 1
    for skill in range(controls.action_size):
        action = controls.act(scene, CLUB, skill)
        assert action is not None
        validate(action)


def test_the_observation_is_what_stored_policies_were_trained_on():
    scene = make_scene((32.5, 0), (32.5, 5), [(0, 0), (27.5, 0)], [(47.5, 0)], (0.3, 1.5), body=90)
    assert Controls(teammates=1, opponents=2).observe(scene) == pytest.approx(
        [
            *(32.5 / 57.5, 0, 0, 1, 0, 0, 1, 0, 0, 1),
            *(0, -1, 0.2),
            *(1, 32.5 / 57.5, 5 / 39, 1, 0, 0.5, 0.5, -0.1),
            *(1, 27.5 / 57.5, 0, 0, 1, 0.5, 0, 0, 0),
            *(1, 47.5 / 57.5, 0, 0, -1, 0.25, 0, 0, 1),
            *[0] * 9,
        ],
        abs=1e-6,
    )


def test_the_highest_score_picks_the_command_and_its_numbers_are_clipped():
    numbers = [-1, 0.5, -0.25, 7, 0.1, -3, 0.25]
    commands = [Controls("commands").read([*scores, *numbers]) for scores in np.eye(5)]
    assert commands == [Dash(0, 90), Turn(-45), Kick(100, 18), Tackle(-180), Catch(45)]


@pytest.mark.parametrize(("way", "angle"), [("E", 0), ("S", 90), ("NW", -135)])
def test_a_run_and_a_dribble_go_where_their_names_say(way, angle):
    run, dribble = (
        last_frame(drill(always(Skill[f"{kind}_{way}"]), {9: (0, 0)}, (0.6, 0.6), cycles=20))
        for kind in ("RUN", "DRIBBLE")
    )
    for place in (run.players[8].position, dribble.ball.position):
        assert abs(wrap(direction(place) - angle)) < 20 and np.hypot(*place) > 8


def test_a_shot_and_a_pass_go_where_their_names_say():
    shot = drill(always(Skill.SHOOT_FAR_LEFT), {9: (44, 0)}, (44.6, 0))
    assert last_frame(shot).ball.y < -5
    players = {9: (0, 0), 7: (0, 20), 8: (0, -10)}
    for rank, y in enumerate((-1, 1)):
        ball = last_frame(drill(always(Skill.PASS + rank, 2), players, (0.6, 0), cycles=2)).ball
        assert ball.y * y > 2 and abs(ball.x) < 1


def test_the_playbook_decides_for_other_shirts_and_outside_the_condition():
    marked = Turn(12.5)
    book = with_policy(CLUB, lambda observation: marked, Controls("commands"), [9], "near_goal")

    def is_asked(x, number=9, **others):
        return decide(make_scene((x, 0), (x + 3, 0), number=number, **others), book) is marked

    assert is_asked(30) and not is_asked(10) and not is_asked(30, 8) and not is_asked(30, 1)
    assert not is_asked(30, teammates=[(33, 0)])


@pytest.mark.parametrize(
    ("activation", "function"), [("tanh", np.tanh), ("relu", lambda sums: sums.clip(0))]
)
def test_a_stored_network_acts_as_the_trained_one(tmp_path, activation, function):
    controls = Controls("commands", 1, 2)
    policy, (w1, b1, w2, b2) = random_network(controls, activation=activation, shirts=(9,))
    Learned("club", policy=policy).save(tmp_path / "p.json")
    stored = read_learned(tmp_path / "p.json").policy
    observation = controls.observe(make_scene((0, 0), (5, 5)))
    wanted = (w2 @ function(w1 @ observation + b1) + b2).clip(-1, 1)
    assert stored == policy and stored(observation) == pytest.approx(wanted, abs=1e-5)


def test_a_weights_file_with_a_policy_is_another_team(tmp_path):
    policy, _ = random_network(Controls())
    digests = set()
    for one in (None, policy, replace(policy, when="near_goal")):
        Learned("club", policy=one).save(tmp_path / "p.json")
        digests.add(find_team(str(tmp_path / "p.json")).digest)
    assert len(digests) == 3 and find_team(str(tmp_path / "p.json")).playbook().play_outfield
    as_released = "team='club', weights={}, evaluation=None, runs=None, threats=None, duel=None"
    assert repr(Learned("club")) == f"Learned({as_released})"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, 'only version 1 of "policy"'),
        ({"opponents": 1}, "Layer 1 takes 21 numbers, but is given 30"),
        ({"opponents": "1"}, "`opponents` must be an int"),
        ({"actions": "commands"}, "has 25 units, but needs 12"),
        ({"layers": []}, "needs 25"),
        ({"layers": [[[1, 2], [3]]]}, "all of one length"),
        ({"layers": [[[float("nan")] * 22] * 25]}, "finite numbers"),
        ({"layers": [[["1"] * 22] * 25]}, "finite numbers"),
        ({"activation": "elu"}, "`activation` must be"),
        ({"when": "os.system"}, "`when` must be one of"),
        ({"shirts": [12]}, "shirt numbers"),
        ({"colour": 1}, "colour"),
    ],
)
def test_a_damaged_policy_is_refused_with_its_cause(tmp_path, change, message):
    part = random_network(Controls())[0].to_stored() | change
    (tmp_path / "p.json").write_text(json.dumps({"version": 1, "team": "club", "policy": part}))
    with pytest.raises(Soccer2dError, match=f"p.json.*{message}"):
        read_learned(tmp_path / "p.json")


def test_a_policy_that_could_not_be_read_again_is_not_written(tmp_path):
    large, _ = random_network(Controls(), hidden=2500)
    with_code, _ = random_network(Controls(), when=lambda scene: True)
    for policy, message in ((large, "at most 1,000,000 bytes"), (with_code, "cannot hold code")):
        with pytest.raises(Soccer2dError, match=message):
            Learned("club", policy=policy).save(tmp_path / "p.json")
    assert not [*tmp_path.iterdir()]
