"""Valuation: will a kick get through, and what is the ball worth where it ends?

Will it get through?

method                  function                        paper        lab  played by
----------------------  ------------------------------  -----------  ---  -----------------
danger of a route       danger_rate.danger_rate         Riton §4     09   riton, club
lead over the quickest  time_margin.time_margin         ours              riton, club
odds against everyone   interception_odds.arrival_odds  ours              reference, basics
odds from past matches  mined_odds.mined_odds           Alice §4     17   your team
victory regions         victory_regions.regions         Ziziphus §2  11   ziziphus
dominant regions        dominant_regions.pass_targets   MIRG §7      11   mirg

What is it worth?

method                  function                    paper    lab  played by
----------------------  --------------------------  -------  ---  -----------------
chance of a later goal  place_value.expected_value  ours          basics
the same, learned       learned_value.judge         ours          reference
space at a place        free_space.free_space_at    ours          mirg, your team
facts for a runner      prospects.prospects         ours     14   your team
fuzzy inference         fuzzy.infer                 MIRG §5  15   mirg

"basics" is every team that plays the passes or the dribbles of `team.basics`. Alice's linear
evaluation of an action is in `tactics.evaluation`. The inputs of `learned_value` are in `features`,
`pressure` and `ways_on`.
"""
