"""Runs: where a player goes, instead of home, while a teammate has the ball.

| file | method | paper | lab | played by |
|---|---|---|---|---|
| `voronoi` | to a gap between defenders | Alice §2.3 (A3) | 14 | alice, medley, learner |
| `get_free` | to where a pass would be worth most | | | veteran, reference |

`riton` sends its wingers to the offside line: see `tactics.phases`.
"""
