"""The team's choices: where each player belongs, who marks whom, and what the holder decides.

| the question | its home |
|---|---|
| Where is my home, and whose home do I take? | `formations/` |
| How do I read or write the league's formation files? | `formation_files/` |
| Who blocks a dribbler, and where? | `first_defender` |
| Whom do I mark, and where do I stand to do it? | `marking/` |
| Where do I run when we have the ball? | `runs/` |
| Which way do I face while I wait? | `body_shape` |
| With the ball, do I shoot, pass, dribble or clear? | `policies/`, `evaluation` |
| Which phase of play is this, and what comes first in it? | `phases` |
| How much should we risk, at this score and time? | `stakes` |
| Who takes a restart, and what do the others do? | `restarts`, `keyframes` |
| Which player type goes to which shirt? | `coach` |
| Which assignment has the least total cost? | `hungarian`, `brute_force` |
| Which assignment has the shortest longest run? | `makespan` |
| How does a trained network score a run or a threat? | `network` |

Each folder's `__init__` has a table of its methods, with their papers, labs and teams.
One player's own actions are in `skills`.
"""
