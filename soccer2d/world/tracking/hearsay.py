"""Takes in a teammate's words. A report replaces our news if it is better; a tip adds to it."""

from soccer2d.model.compiled import formula
from soccer2d.model.geometry import ORIGIN, Vec, distance, length
from soccer2d.model.percepts import UNKNOWN, Thing
from soccer2d.model.pitch import TEAM_SIZE
from soccer2d.model.state import NOBODY
from soccer2d.world.beliefs import NEVER
from soccer2d.world.messages import BALL_UNKNOWN
from soccer2d.world.mind import Mind
from soccer2d.world.tips import BASE, NO_ONE, PLAYERS, SPEAKER, Spotted, unpack_player
from soccer2d.world.tracking.kalman import PLACE, STEP, mean, reset
from soccer2d.world.tracking.players import match_track, place_player
from soccer2d.world.tracking.readings import Reading, take_in

PLAYER_VARIANCE = 0.6**2  # Square metres: the speaker's own error, and whole metres.
ERROR_PER_METRE = 0.03  # Metres of error in the ball, for each metre from whoever saw it.
ERROR_PER_CYCLE = 0.3  # Metres of error, for each cycle since then.
TIP_ERROR = 0.18  # Metres of error in a tip's place, in any direction,
TIP_ERROR_PER_METRE = 0.02  # and more along the speaker's line of sight, for each metre of it.
TIP_STEP_ERROR = 0.2  # Metres a cycle.


@formula
def hear_of_ball(mind: Mind) -> None:
    """Believe the reported ball if the speaker's sight of it was nearer or newer than ours."""
    heard, ball, state, players = mind.heard, mind.ball, mind.ball_filter, mind.players
    place = Vec(heard.ball_x, heard.ball_y)
    step = Vec(heard.ball_vx, heard.ball_vy) * (1 / mind.server.ball_decay)
    their_range = 0.0 if heard.receiver else distance(players[heard.speaker].position, place)
    my_range = distance(players[mind.me.number - 1].position, place)
    their_error = 0.05 + ERROR_PER_METRE * their_range + ERROR_PER_CYCLE * heard.ball_age
    my_error = ERROR_PER_METRE * my_range + ERROR_PER_CYCLE * ball.age
    if heard.ball_age != BALL_UNKNOWN and (ball.doubted or their_error < my_error):
        reset(state, PLACE, place, their_error**2)
        reset(state, STEP, step, (0.05 + 0.01 * their_range) ** 2)
        ball.age, ball.doubted = heard.ball_age, False
    if heard.receiver:  # Only the passer knows how the ball is being kicked.
        reset(state, STEP, step, 0.1**2)
        ball.called = True


@formula
def hear_of_player(mind: Mind) -> None:
    """Believe the reported player's place, unless we have just seen that player ourselves."""
    heard, row, my_row = mind.heard, mind.heard.row, mind.me.number - 1
    if row in (NOBODY, my_row):
        return
    place = Vec(heard.player_x, heard.player_y)
    if row != heard.speaker:  # The speaker may have the number wrong, but not the team.
        reading = Reading(place, Vec(1.0, 0.0), PLAYER_VARIANCE, PLAYER_VARIANCE)
        thing = Thing.TEAMMATE if row < TEAM_SIZE else Thing.OPPONENT
        row = match_track(mind, 1 << my_row | mind.missing_rows, thing.value, UNKNOWN, reading)
    if row == NOBODY:  # All my teammates have left.
        return
    player, state = mind.players[row], mind.filters[row]
    if player.age > 1:
        step = mean(state, STEP) if player.age < NEVER else ORIGIN
        reset(state, PLACE, place, PLAYER_VARIANCE)
        reset(state, STEP, step, 0.4**2)
        player.age, player.doubted = 0, False


@formula
def hear_tip(mind: Mind) -> None:
    """Take in each player of a tip as a reading, like a sighting of my own in the last cycle."""
    number, speaker = mind.heard.tip, mind.heard.speaker
    taken = 1 << (mind.me.number - 1) | mind.missing_rows  # One bit for each track.
    for _ in range(PLAYERS):
        spotted, number = unpack_player(number), number // BASE
        if spotted.who == NO_ONE:
            continue
        place, row = _read_tip(spotted, mind.players[speaker].position), speaker
        if spotted.who != SPEAKER:
            row = match_track(mind, taken, Thing.OPPONENT.value, UNKNOWN, place)
        taken |= 1 << row
        place_player(mind, row, place)
        step = Reading(spotted.step, place.along, TIP_STEP_ERROR**2, TIP_STEP_ERROR**2)
        take_in(mind.filters[row], STEP, step)


@formula
def _read_tip(spotted: Spotted, speaker: Vec) -> Reading:
    sight = spotted.place - speaker
    metres = 0.0 if spotted.who == SPEAKER else length(sight)
    along = sight / metres if metres else Vec(1.0, 0.0)
    across_variance = TIP_ERROR**2 + (TIP_ERROR_PER_METRE * metres / 2) ** 2
    along_variance = TIP_ERROR**2 + (TIP_ERROR_PER_METRE * metres) ** 2
    return Reading(spotted.place, along, along_variance, across_variance)
