"""What players feel of their own bodies."""

import math

import numpy as np

from soccer2d.model.compiled import kernel
from soccer2d.model.geometry import Vec, direction, length, wrap
from soccer2d.model.percepts import BodySense
from soccer2d.model.pitch import TEAM_SIZE
from soccer2d.model.rules import ServerParams
from soccer2d.model.state import NOBODY, Status
from soccer2d.model.table import Table
from soccer2d.sim.bodies import Player

FELT = Status.HIT_BALL | Status.HIT_PLAYER | Status.HIT_POST | Status.YELLOW_CARD | Status.RED_CARD


@kernel
def feel_bodies(
    players: Table[Player], servers: Table[ServerParams], senses: Table[BodySense]
) -> int:
    """Fill in the `senses` of all who are on the pitch. Return them, as one bit for each index."""
    server, present = servers[0], 0
    for i in range(len(players)):
        me, sense = players[i], senses[i]
        if not me.status & Status.PRESENT:
            continue
        present |= 1 << i
        face = me.body + me.neck
        sense.view_width, sense.status = me.view_width, me.status & FELT
        sense.stamina, sense.effort, sense.capacity = me.stamina, me.effort, me.capacity
        sense.speed = np.rint(length(me.velocity) * 100) / 100
        heading = direction(me.velocity) if me.vx or me.vy else 0.0
        sense.speed_direction = math.trunc(wrap(heading - face))
        sense.neck = math.trunc(me.neck)
        sense.focus_distance, sense.focus_direction = me.focus_distance, me.focus_direction
        sense.tackle_cycles, sense.foul_cycles = me.tackle_cycles, me.foul_cycles

        sense.kicks, sense.dashes, sense.turns = me.kicks, me.dashes, me.turns
        sense.says, sense.neck_turns, sense.catches = me.says, me.neck_turns, me.catches
        sense.moves, sense.tackles, sense.points = me.moves, me.tackles, me.points
        sense.view_changes, sense.focus_changes = me.view_changes, me.focus_changes
        sense.attentions, sense.attention = me.attentions, 0
        if me.attention != NOBODY:
            number = me.attention % TEAM_SIZE + 1
            sense.attention = number if (i < TEAM_SIZE) == (me.attention < TEAM_SIZE) else -number

        sense.arm_locked = max(0, server.point_to_ban - me.since_point)
        sense.arm_expires, sense.arm_distance, sense.arm_direction = 0, 0.0, 0.0
        if not math.isnan(me.point_x):
            to_target = Vec(me.point_x - me.x, me.point_y - me.y)
            sense.arm_expires = server.point_to_duration - me.since_point
            sense.arm_distance = np.rint(length(to_target) * 10) / 10
            sense.arm_direction = math.trunc(wrap(direction(to_target) - face))
    return present
