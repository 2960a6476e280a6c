"""Passing: whom to give the ball to, where, and how hard.

method                  function                            paper          lab  played by
----------------------  ----------------------------------  -------------  ---  -----------------
try every kick          kick_search.find_passes             ours                basics
the same, not scored    kick_search.try_every_kick          ours                reference
direct pass             direct.direct_passes                Riton §3.1     10   riton
the same, simplified    direct.direct_passes_by_ball_lead                       club
through pass            skills.through_pass.through_passes  Riton §3.2     10   riton
learn which kind works  bandit.bandit_passes                Riton §5       10   riton
into victory regions    by_regions.matrix_passes            Ziziphus §2.2  11   ziziphus
fuzzy rules             fuzzy.fuzzy_passes                  MIRG §5.1           mirg

"basics" is every team that is not named for another row. Each function fits the playbook's slot
`find_passes(scene, weights, one_touch)`, and returns scored `Choice`s; a policy in
`tactics.policies` then picks one. To write your own, score the facts that `possible_passes` gives:

>>> from soccer2d.model.choices import Weights, scored
>>> from soccer2d.world.scene import make_scene
>>> def forward_passes(scene, weights, one_touch):
...     safe = [one for one in possible_passes(scene, weights, one_touch) if one.odds > 0.8]
...     return [scored(one, one.odds * one.target.x) for one in safe]
>>> scene = make_scene((-20, 0), (-19.5, 0), [(-5, 15), (-5, -15)], opponents=[(-12, 5), (51, 0)])
>>> max(forward_passes(scene, Weights(), False)).receiver
3
"""

from soccer2d.skills.passing.kick_search import find_passes, possible_passes

__all__ = ["find_passes", "possible_passes"]
