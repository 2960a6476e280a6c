"""Defending against the opponent who has the ball. For the other opponents, see `tactics.marking`.

| file | method | paper | lab | played by |
|---|---|---|---|---|
| `block` | step onto the dribbler's route: `block_route` | Riton §3.5 (R6) | 12 | riton, club |
| `block` | the same, timed in cycles: `cut_off` | | | most teams |
| `block_by_regions` | cover most passes and shots | Ziziphus §2.2.3 (Z4) | 11 | ziziphus |
| `pressing` | the measures and moves of the duel's environment | | 18 | |
| `duel` | press by learned values: `press_by_table` | Riton §5 (R10) | 18 | learner |
| `tackle` | knock the ball away from goal: `try_tackle` | | 13 | most teams |
| `tackle_pass` | knock it to a teammate: `tackle_to_teammate` | | | veteran |
| `fouls` | the same, but bolder: `tackle_or_foul`, `cut_out` | | | reference |
"""
