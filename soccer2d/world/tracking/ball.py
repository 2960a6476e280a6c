"""Follows the ball. It rolls predictably until it is kicked, and then the filter must let go."""

import math

from soccer2d.model.compiled import formula
from soccer2d.model.geometry import ORIGIN, Vec, cap, distance, dot, length, resize
from soccer2d.model.percepts import Seen, Thing
from soccer2d.model.pitch import TEAM_SIZE
from soccer2d.model.table import Table
from soccer2d.world.beliefs import NEVER
from soccer2d.world.mind import Mind
from soccer2d.world.tracking.kalman import (
    PLACE,
    STEP,
    allow_for_push,
    mean,
    predict,
    reset,
    set_mean,
)
from soccer2d.world.tracking.readings import out_of_sight, read_place, read_step, surprise, take_in

KICK_VARIANCE = 0.6**2  # Of another player's kick, in (metres a cycle)², along each axis.
OWN_KICK_VARIANCE = 0.08**2  # Of a kick that we know of.
DRIBBLE_SPEED = 0.9  # Metres a cycle.
TRAPPED = 0.5  # The share of its speed that a faster ball keeps, on average, at a player.
BLUR_PER_METRE = 0.02  # Metres of doubt about a gap, for each metre from us.
BLUR_PER_CYCLE = 0.4  # Metres of doubt, for each cycle since the player was seen.
TOUCHING = 0.385  # Metres between the centres of a player and a ball that touch.
OLDEST_RIVAL = 10  # Cycles since a player was seen, after which that player no longer counts.
SURPRISE = 12.0  # Squared standard deviations, beyond which it must have been kicked.
GONE = 2.0  # Metres. A ball this deep inside the view cone cannot have been overlooked.


@formula
def roll_ball(mind: Mind) -> None:
    """Predict one cycle. The filter widens if anyone may have kicked the ball."""
    me, ball, state, server = mind.me, mind.ball, mind.ball_filter, mind.server
    players, own_kick = mind.players, Vec(mind.past.kick_x, mind.past.kick_y)
    step, decay = mean(state, STEP) * server.ball_decay, server.ball_decay
    kicked = own_kick.x != 0 or own_kick.y != 0
    step_after = cap(step + own_kick, server.ball_speed_max) if kicked else step
    variance = server.ball_rand**2 * dot(step_after, step_after) / 6 + 1e-5
    touch, contested, my_range = 0, False, distance(me.position, ball.position)
    for i in range(len(players)):
        player = players[i]
        if i == me.number - 1 or player.age >= OLDEST_RIVAL or ball.called:
            continue
        gap = distance(player.position, ball.position) - player.kickable_radius
        # The farther away and the longer unseen they are, the less sure the gap is.
        blur = BLUR_PER_METRE * my_range + BLUR_PER_CYCLE * player.age
        contested = contested or gap < blur
        if gap < 0:
            touch = 1 if i < TEAM_SIZE else -1
    if contested:
        variance += KICK_VARIANCE
    if kicked or ball.called:
        variance, touch, ball.called = variance + OWN_KICK_VARIANCE, 1, False
    elif touch and length(step) > DRIBBLE_SPEED:  # A slower ball is probably being dribbled on.
        decay *= TRAPPED
    if touch:
        ball.last_touch = touch
    predict(state, decay, step_after - step, variance)
    ball.age = min(NEVER, ball.age + 1)


@formula
def bounce_ball(mind: Mind) -> None:
    """Take in a collision: the ball lies against the player, and has nearly stopped."""
    me, ball, state = mind.me, mind.ball, mind.ball_filter
    reset(state, PLACE, me.position + resize(mean(state, PLACE) - me.position, TOUCHING), 0.2**2)
    reset(state, STEP, mean(state, STEP) * -0.1, 0.05**2)
    ball.age, ball.doubted = 0, False


@formula
def see_ball(mind: Mind, sight: Table[Seen]) -> None:
    """Update the filter if the ball is seen. If it is not, it must be outside the view."""
    me, ball, state, server = mind.me, mind.ball, mind.ball_filter, mind.server
    for i in range(len(sight)):
        seen = sight[i]
        if seen.thing != Thing.BALL:
            continue
        place = read_place(seen, me, server.quantize_step)
        step = read_step(seen, me, place.along, server.ball_decay, mind.rate_rounding)
        has_rates = not math.isnan(seen.distance_change)
        if ball.age >= 20 or ball.doubted:
            reset(state, PLACE, place.value, 100.0)
            reset(state, STEP, ORIGIN, KICK_VARIANCE)
        elif surprise(state, PLACE, place).squares > SURPRISE or (
            has_rates and surprise(state, STEP, step).squares > SURPRISE
        ):
            # We know neither when it was kicked, nor whether the referee moved it instead.
            allow_for_push(state, 2 * KICK_VARIANCE, (ball.age + 1) / 2)
            error = distance(place.value, mean(state, PLACE))
            state.covariance[0, 0] += (error / 3) ** 2
            state.covariance[1, 1] += (error / 3) ** 2
        take_in(state, PLACE, place)
        if has_rates:
            take_in(state, STEP, step)
        ball.age, ball.doubted = 0, False
        return
    expected = mean(state, PLACE)
    hidden = out_of_sight(expected, me, server.visible_distance - 0.2)
    if distance(hidden, expected) > GONE:
        ball.doubted = True
    set_mean(state, PLACE, hidden)


@formula
def publish_ball(mind: Mind) -> None:
    """Copy the filter's best guess into the `Ball` that decisions read."""
    ball, state, server = mind.ball, mind.ball_filter, mind.server
    ball.x, ball.y = mean(state, PLACE)
    ball.vx, ball.vy = cap(mean(state, STEP), server.ball_speed_max) * server.ball_decay
