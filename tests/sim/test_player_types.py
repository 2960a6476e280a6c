import numpy as np
from pytest import approx

from soccer2d.model.calls import Mode
from soccer2d.model.motion import top_speed
from soccer2d.model.rules import ServerParams
from soccer2d.sim.player_types import draw_rules
from soccer2d.sim.simulator import Simulator
from tests.helpers import LEFT


def lined_up():
    rng = np.random.default_rng(0)
    simulator = Simulator(draw_rules(ServerParams(), rng), rng)
    for number in range(1, 5):
        simulator.add_player(LEFT, number, goalie=number == 3)
    return simulator, simulator.benches[LEFT]


def test_every_strength_has_its_price():
    for seed in range(20):
        for kind in draw_rules(ServerParams(), np.random.default_rng(seed)).types:
            assert 0.75 < top_speed(kind, ServerParams()) < 1.05
            assert kind.inertia_moment == approx(5 + 25 * (kind.player_decay - 0.4))
            assert kind.stamina_inc_max == approx(45 - 6000 * (kind.dash_power_rate - 0.006))


def test_those_without_a_choice_get_the_lowest_free_types_keeper_first():
    simulator, bench = lined_up()
    assert bench.choose(4, 1) is None
    assert bench.choose(2, 1) == "(warning max_of_that_type_on_field)"
    simulator.kick_off()
    assert simulator.game.player_table["type_id"][:4].tolist() == [2, 3, 0, 1]


def test_a_coach_has_three_substitutes_for_when_play_has_stopped():
    simulator, bench = lined_up()
    simulator.kick_off()
    simulator.step()
    simulator.game.players[0].stamina = 100
    assert bench.choose(1, 2) == "(warning no_left_of_that_type)"
    assert bench.choose(1, 18) == "(error out_of_range_player_type)"
    assert bench.choose(9, 10) == "(warning no_such_player)"
    assert [bench.choose(1, kind) for kind in (10, 11, 12, 13)] == [None] * 3 + [
        "(warning no_subs_left)"
    ]
    assert simulator.game.players[0].stamina == 8000
    assert simulator.step()[1].substitutions[-1][1:] == (1, 12)
    simulator.referee.call(Mode.PLAY_ON)
    assert bench.choose(2, 14) == "(warning cannot_sub_while_playon)"
