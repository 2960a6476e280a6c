"""Policies: which of the shots, passes, dribbles and clearances to play.

method                 function                       paper       lab  played by
---------------------  -----------------------------  ----------  ---  ----------------------------
highest learned value  foresight.most_promising       ours             reference
highest value          best_value.best_value          ours             veteran
the same, shots first  best_value.shot_or_best_value  ours             basics
a fixed order          cascade.cascade                MIRG §5     15   mirg, ziziphus, club, rookie
an order by phase      tactics.phases.play_by_phase   Riton §2    15   riton
chains of two actions  action_chains.best_chain       Alice §2.2  16   alice, learner

"basics" is every team that is not named for another row. The chains are found by `tree_search`;
`small_trees` has the two plain searches of lab 16.

Each function fits the playbook's slot `choose_play(scene, book)`, and returns one `Choice`, or
None to shield the ball. `repertoire` asks the playbook's finders for you:

>>> from soccer2d.tactics.policies.repertoire import best_shot, dribbles, passes
>>> def shoot_or_keep_it(scene, book):
...     choices = passes(scene, book) + dribbles(scene, book)
...     return best_shot(scene, book) or max(choices, key=lambda one: one.odds, default=None)
>>> from soccer2d.team.named import REFERENCE
>>> from soccer2d.world.scene import make_scene
>>> str(shoot_or_keep_it(make_scene((44, 0), (44.5, 0)), REFERENCE).play)
'shot'
"""
