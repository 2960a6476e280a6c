"""Dribbling: where to take the ball next.

method                   function                    paper          lab  played by
-----------------------  --------------------------  -------------  ---  -----------------
kick and run, or run on  kick_and_run.find_dribbles  ours                basics
curved runs, and holds   close_control.curved_runs   ours                reference
least dangerous route    by_danger.danger_dribbles   Riton §3.3     09   riton, club
largest victory region   by_regions.matrix_dribbles  Ziziphus §2.2  11   ziziphus

"basics" is every team that is not named for another row, except `rookie`. Each function fits the
playbook's slot `find_dribbles(scene, weights)`, and returns scored `Choice`s. `carry.carry_to`
makes the kick for a target that you have picked. Or score the facts from `possible_dribbles`:

>>> from soccer2d.model.choices import Weights, scored
>>> from soccer2d.world.scene import make_scene
>>> def forward_dribbles(scene, weights):
...     return [scored(one, one.odds * one.target.x) for one in possible_dribbles(scene, weights)]
>>> scene = make_scene(me=(0, 0), ball=(0.5, 0), opponents=[(7, 2)])
>>> max(forward_dribbles(scene, Weights())).target.y < 0
True
"""

from soccer2d.skills.dribbling.kick_and_run import find_dribbles, possible_dribbles

__all__ = ["find_dribbles", "possible_dribbles"]
