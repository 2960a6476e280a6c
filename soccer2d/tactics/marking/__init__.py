"""Marking: which opponent each player follows, and where the marker stands.

Players work it out alone, from their own beliefs. A method fills the playbook's `choose_role`
slot: it returns a `Role`, whose `mark` is an opponent's shirt number, or 0 for none.

| file | method | paper | lab | played by |
|---|---|---|---|---|
| `nearest` | the nearest or second nearest | Riton §3.6 (R7) | 12 | riton |
| `by_threat` | the most dangerous to whom I am nearest | Alice §3.1 (A4) | 12 | alice, learner |
| `by_assignment` | Hungarian man-marking | ITAndroids §3.2, §3.3 (I5, I6) | 12 | itandroids |
| `zonal` | the same, measured from the players' homes | | 12 | medley |
| `back_line` | stay level until the ball is near, then tight | | | veteran |
| `high_line` | the same, higher, with midfielders in the lanes | | | reference |
| `spots` | where to stand: four ways to mark | ITAndroids §3.2 (I5) | 12 | most teams |

`markers` says who takes part. `mirg` marks as a part of its roles: see `tactics.formations.roles`.
"""
