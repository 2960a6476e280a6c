"""Keeping goal. `team.open_play.keep_goal` tries them in this order: catch, dive, save, guard.

| file | method | paper | lab | played by |
|---|---|---|---|---|
| `catch` | use the hands when it is allowed: `try_catch` | | | all |
| `dive` | sidestep or turn against a shot: `dive` | | 13 | all but club, rookie |
| `save` | come for a loose ball or a shot: `save_point` | | 13 | all but rookie |
| `guard` | wait on a short arc: `guard_point` | | | most teams |
| `guard` | come out as the ball goes away: `sweeping_point` | MIRG §6.3 (M5) | 13 | mirg |
| `sweeper` | halve the angle, and sweep: `sweeper_point`, `sweep_up` | | | reference |
"""
