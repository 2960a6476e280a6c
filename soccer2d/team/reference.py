"""The strongest playbook that we have. It starts from `veteran`, and changes four things.

1. It knows more: the players look in every cycle, and tell each other what they see.
2. It has learned what to do with the ball. `reference.json` holds that network.
3. It defends higher up the pitch, and sends the best-placed player to block.
4. It plays to the score and the clock.

To save time, its players hold their course when they are far from the ball.
"""

from dataclasses import replace
from functools import partial
from pathlib import Path

from soccer2d.skills.defending.fouls import cut_out, tackle_or_foul
from soccer2d.skills.keeping.sweeper import sweep_up, sweeper_point
from soccer2d.skills.scouting import scout
from soccer2d.skills.watch import SEEN_OVER_THE_SHOULDER, watch
from soccer2d.tactics.body_shape import on_the_half_turn
from soccer2d.tactics.first_defender import chase_or_block, meet_the_dribbler
from soccer2d.tactics.formations.compact import COMPACT
from soccer2d.tactics.marking.high_line import in_line_or_in_the_lane, mark_in_our_half
from soccer2d.tactics.stakes import adapt_to_the_score
from soccer2d.team.learned import read_learned
from soccer2d.team.sweeper_keeper import keep_goal_and_sweep
from soccer2d.team.veteran import VETERAN
from soccer2d.world.tips import read_words

WEIGHTS = replace(
    VETERAN.weights, caution=0.2, shot_odds=0.15, tackle_odds=0.7, dribble_cost=0.00005
)

UNTRAINED = replace(
    VETERAN,
    name="reference",
    weights=WEIGHTS,
    # Seeing and talking:
    gaussian_see=True,
    look=watch,
    talk=scout,
    listen=read_words,
    body_shape=partial(on_the_half_turn, most=SEEN_OVER_THE_SHOULDER),
    # Positioning:
    formation=COMPACT,
    adapt_formation=adapt_to_the_score,
    choose_role=mark_in_our_half,
    marking_spot=in_line_or_in_the_lane,
    moves_at_restarts=True,
    holds_course_beyond=15.0,
    # Winning the ball:
    should_chase=chase_or_block,
    block=meet_the_dribbler,
    press=cut_out,
    try_tackle=tackle_or_foul,
    # In goal:
    keep_goal=keep_goal_and_sweep,
    guard_point=sweeper_point,
    save_point=sweep_up,
)

# The network gives it `choose_play`, `find_passes` and `find_dribbles`. See docs/learning.md.
REFERENCE = read_learned(Path(__file__).with_name("reference.json")).applied_to(UNTRAINED)
