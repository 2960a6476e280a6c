"""Training: tuned weights, fitted evaluations, a duel and a value. No player imports it.

| file | method | paper | lab | played by |
|---|---|---|---|---|
| `tuning` | CMA-ES over a playbook's weights | MIRG §6.1 (M6) | 18 | learner |
| `evolution` | the simple strategy that CMA-ES refines | | 18 | |
| `fitting` | weights and networks that predict a shot | Alice §2, §3.1 (A1, A5) | 18 | learner |
| `logistic_regression` | the linear fit, step by step | | 18 | |
| `q_learning`, `q_update` | Q-learning of the duel | Riton §5 (R10) | 18 | learner |
| `self_play`, `experience`, `backpropagation` | TD(λ) for a choice's value | | | reference |

`tasks` has the drills to learn on, and `duels` the rules of one of them. `examples` mines matches
for `fitting`, and `gain` says whether training helped. What is learned is kept by `team.learned`.
"""
