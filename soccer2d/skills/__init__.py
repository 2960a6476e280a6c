"""One player's actions. Each takes what the player believes, and returns a command or choices.

| the question | its home |
|---|---|
| How do I run to a place, go for the ball, or spare my stamina? | `run/` |
| How do I kick the ball at a given speed and direction? | `kick` |
| How do I set the ball up for a kick, or shield it? | `control` |
| Whom do I pass to? | `passing/`, `through_pass`, `receivers` |
| Where do I dribble? | `dribbling/` |
| Where do I shoot? | `aim/` |
| Where do I clear the ball to? | `clearing/` |
| How safe is a kick, and what is a place worth? | `valuation/` |
| How do I block or tackle an opponent who has the ball? | `defending/` |
| How do I keep goal? | `keeping/` |
| Where do I look? | `look`, `watch` |
| What do I say? | `talk`, `scouting` |

Each folder's `__init__` has a table of its methods, with their papers, labs and teams.
Choices that involve the whole team, such as marking and formations, are in `tactics`.
"""
