"""Running: how to get to a place, how hard to dash, and who goes for the ball.

| file | method | paper | lab | played by |
|---|---|---|---|---|
| `plain` | turn, then dash: `run_to` | | 01 | club, rookie |
| `steering` | allow for momentum: `steer_to` | | 02 | medley, the papers' teams |
| `curved` | turn with the legs while dashing: `curve_to` | | | veteran, reference |
| `stamina` | dash less hard when tired: `cruise_power` | | 02 | most teams |
| `stamina` | keep a reserve: `power_with_reserve` | | | veteran, reference |
| `pacing` | make the capacity last the half: `paced_power` | | | veteran, reference |
| `chase` | the first to the ball goes for it: `should_chase` | | 05 | all |
| `course` | far from the ball, repeat a step: `set_course` | | | some drills |

The weights of `steer_to` can be tuned by CMA-ES (MIRG 2020, §6.1): see `learn.tuning`.
"""

from soccer2d.skills.run.plain import plain_run

__all__ = ["plain_run"]
