"""The drill of lab 11."""

import re
import statistics
from dataclasses import replace

import pytest

from soccer2d import Kick, Tackle
from soccer2d.skills.defending.block import cut_off
from soccer2d.skills.defending.block_by_regions import block_by_regions
from soccer2d.skills.run.chase import next_touch
from soccer2d.teaching.missions import MISSIONS
from soccer2d.teaching.missions.regions import BALL_NOT_WON
from tests.helpers import SOLUTIONS


@pytest.mark.parametrize("action", [Kick(100.0, 0.0), Tackle(0.0)], ids=["kick", "tackle"])
@pytest.mark.parametrize("seed", range(3))
def test_a_defender_who_misses_the_ball_has_not_won_it(action, seed):
    mission = MISSIONS[11]
    team = replace(mission.teammates, play_outfield=lambda scene, book: action)
    assert mission.task.play(team, seed).value > BALL_NOT_WON


@pytest.mark.parametrize("block", [next_touch, block_by_regions, cut_off])
def test_a_block_loses_what_the_lab_says(block):
    lab = (SOLUTIONS / "11_victory_regions.ipynb").read_text("utf-8")
    said, margin = map(float, re.search(rf"`{block.__name__}` lost (\S+) ± (\S+) m", lab).groups())
    mission = MISSIONS[11]
    team = replace(mission.teammates, block=block)
    metres = statistics.fmean(mission.task.play(team, seed).value for seed in range(450))
    assert metres == pytest.approx(said, abs=margin)
