"""Follows the other 21 players, whose shirts can be read only at close range.

Row i of the tracks is teammate i + 1, and row 11 + i is opponent i + 1. A player whose number
was never read sits in any free row of that team, and changes rows when it is.
"""

import math

from soccer2d.model.compiled import formula
from soccer2d.model.geometry import ORIGIN, Vec, distance, dot, length, polar, wrap
from soccer2d.model.percepts import UNKNOWN, Seen, Thing
from soccer2d.model.pitch import TEAM_SIZE, onto_pitch
from soccer2d.model.state import NOBODY
from soccer2d.model.table import Table
from soccer2d.world.beliefs import NEVER
from soccer2d.world.mind import Mind
from soccer2d.world.tracking.kalman import PLACE, STEP, mean, predict, reset, set_mean
from soccer2d.world.tracking.readings import (
    Reading,
    out_of_sight,
    read_place,
    read_step,
    surprise,
    take_in,
)

PERSISTENCE = 0.86  # The share of a player's step that is repeated in the next cycle.
DASH_VARIANCE = 0.2**2  # Of the change in it, in (metres a cycle)².
FLOW_MEMORY = 0.6  # The share of the flow that is kept at each look.
NEW_PLAYER_COST = 22.0  # A sighting that fits every track worse than this starts a new one.
SHIRT_BONUS = 8.0  # What the right number takes off a match's cost.
GONE = 3.0  # Metres. A player this deep inside the view cone cannot have been overlooked.


@formula
def run_players(mind: Mind) -> None:
    """Predict one cycle. Teams shift together, so an unseen player drifts with the rest."""
    flow = Vec(mind.flow_x, mind.flow_y) * (1 - PERSISTENCE)
    for i in range(len(mind.players)):
        player = mind.players[i]
        if player.age < NEVER:
            predict(mind.filters[i], PERSISTENCE, ORIGIN if player.goalie else flow, DASH_VARIANCE)
            player.age = min(NEVER - 1, player.age + 1)
            player.body_age = min(NEVER, player.body_age + 1)
            player.down = max(0, player.down - 1)


@formula
def see_players(mind: Mind, sight: Table[Seen]) -> None:
    """Match sightings to tracks: those with numbers first, those without even a team last."""
    me = mind.me
    taken = 1 << (me.number - 1) | mind.missing_rows  # One bit for each track.
    flow, count = me.velocity * (1 / me.decay), 1
    for turn in range(3):
        for k in range(len(sight)):
            seen = sight[k]
            vagueness = 2 if seen.thing == Thing.PLAYER else 1 if seen.number == UNKNOWN else 0
            if seen.thing < Thing.TEAMMATE or vagueness != turn:
                continue
            place = read_place(seen, me, mind.server.quantize_step)
            row = match_track(mind, taken, seen.thing, seen.number, place)
            if row != NOBODY:
                taken |= 1 << row
                see_player(mind, row, seen, place)
                flow, count = flow + mean(mind.filters[row], STEP), count + 1
    mind.flow_x += (1 - FLOW_MEMORY) * (flow.x / count - mind.flow_x)
    mind.flow_y += (1 - FLOW_MEMORY) * (flow.y / count - mind.flow_y)
    move_unseen(mind, taken)


@formula
def move_unseen(mind: Mind, taken: int) -> None:
    """Move each track that was not `taken` by a sighting out of the view, where it must be."""
    me, players, felt_radius = mind.me, mind.players, mind.server.visible_distance
    gaze, cone = polar(1.0, me.body + me.neck), math.cos(math.radians(me.view_width / 2 + 1))
    for row in range(len(players)):
        if not taken >> row & 1 and players[row].age < NEVER:
            hidden = expected = mean(mind.filters[row], PLACE)
            offset = expected - me.position
            if length(offset) < felt_radius or dot(offset, gaze) > cone * length(offset):
                hidden = out_of_sight(expected, me, felt_radius)
            players[row].doubted = players[row].doubted or distance(hidden, expected) > GONE
            set_mean(mind.filters[row], PLACE, onto_pitch(hidden, -2.0))


@formula
def match_track(mind: Mind, taken: int, thing: int, number: int, place: Reading) -> int:
    """Return the row of the free track that makes a sighting most likely, or NOBODY."""
    first = TEAM_SIZE if thing == Thing.OPPONENT else 0
    end = TEAM_SIZE if thing == Thing.TEAMMATE else 2 * TEAM_SIZE
    named = NOBODY if number == UNKNOWN else first + number - 1
    best, best_cost = NOBODY, math.inf
    least_log = math.log(place.along_variance * place.across_variance)
    for row in range(first, end):
        age = mind.players[row].age
        if taken >> row & 1 or (age == NEVER and thing == Thing.PLAYER):
            continue
        cost = NEW_PLAYER_COST
        if age < NEVER:
            squares, variances = surprise(mind.filters[row], PLACE, place)
            if squares + least_log - SHIRT_BONUS > best_cost:  # It cannot win, so save a logarithm.
                continue
            cost = squares + math.log(variances)  # -2·log of the likelihood, but for a constant.
        if row == named:
            cost -= SHIRT_BONUS
        if cost < best_cost:
            best, best_cost = row, cost
    if NOBODY in (named, best) or best == named or taken >> named & 1:
        return best
    swap_tracks(mind, best, named)  # The shirt shows that we had two players mixed up.
    return named


@formula
def swap_tracks(mind: Mind, one: int, other: int) -> None:
    """Exchange what is believed of the players in two rows."""
    a, b = mind.players[one], mind.players[other]
    a.age, b.age = b.age, a.age
    a.doubted, b.doubted = b.doubted, a.doubted
    a.body_age = b.body_age = NEVER
    p, q = mind.filters[one], mind.filters[other]
    for i in range(4):
        p.mean[i], q.mean[i] = q.mean[i], p.mean[i]
        for j in range(4):
            p.covariance[i, j], q.covariance[i, j] = q.covariance[i, j], p.covariance[i, j]


@formula
def see_player(mind: Mind, row: int, seen: Seen, place: Reading) -> None:
    """Update one track by its sighting. Stance and speed can be read only when the shirt can."""
    me, player, state = mind.me, mind.players[row], mind.filters[row]
    place_player(mind, row, place)
    if seen.number != UNKNOWN:
        take_in(state, STEP, read_step(seen, me, place.along, player.decay, mind.rate_rounding))
        player.body, player.body_age = wrap(me.body + me.neck + seen.body), 0
        player.goalie = seen.goal
    if seen.tackling:
        player.down = player.down or mind.server.tackle_cycles - 2
    elif seen.in_view:
        player.down = 0


@formula
def place_player(mind: Mind, row: int, place: Reading) -> None:
    """Take in where a player is now. A track that this does not fit starts afresh."""
    player, state = mind.players[row], mind.filters[row]
    if player.age == NEVER or surprise(state, PLACE, place).squares > NEW_PLAYER_COST:
        reset(state, PLACE, place.value, 100.0)
        reset(state, STEP, ORIGIN, 0.5**2)
    take_in(state, PLACE, place)
    player.age, player.doubted = 0, False


@formula
def publish_players(mind: Mind) -> None:
    """Copy each filter's best guess into the `Track` that decisions read."""
    for row in range(len(mind.players)):
        player, state = mind.players[row], mind.filters[row]
        player.x, player.y = mean(state, PLACE)
        player.vx, player.vy = mean(state, STEP) * player.decay
