"""All the exercises, and the playbook in which they are played."""

import dataclasses

from soccer2d.skills.aim import shoot_wide
from soccer2d.skills.kick import kick_at
from soccer2d.skills.run import plain_run
from soccer2d.teaching.first_goal import EXERCISES as FIRST_GOAL
from soccer2d.team.named import REFERENCE

EXERCISES = {exercise.name: exercise for exercise in FIRST_GOAL}

# The reference team, with the taught version of each slot that a lab covers.
TAUGHT = dataclasses.replace(
    REFERENCE, name="taught", run=plain_run, kick_at=kick_at, find_shots=shoot_wide
)
