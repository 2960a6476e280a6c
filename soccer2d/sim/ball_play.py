"""The actions that take effect the moment they arrive: kick, tackle, catch and move."""

from soccer2d.model.calls import CLOCK_STOPPED, LINE_UPS, SHOOT_OUT, Mode
from soccer2d.model.commands import Catch, Kick, Move, Tackle
from soccer2d.model.geometry import Vec, clamp, direction, dot, length, polar, resize
from soccer2d.model.motion import (
    awkwardness,
    catch_probability,
    kick_rate,
    tackle_probability,
    tackle_strength,
)
from soccer2d.model.state import NOBODY, Status, side_of
from soccer2d.sim.game import Game
from soccer2d.sim.referee.referee import Referee


def kick(game: Game, referee: Referee, index: int, action: Kick) -> None:
    player, kind, server = game.players[index], game.kind(index), game.server
    player.status |= Status.KICK
    if game.mode.what in CLOCK_STOPPED or not game.can_kick(index):
        player.status |= Status.KICK_FAILED
        referee.missed(index)
        return
    to_ball = game.ball.position - player.position
    power = clamp(action.power, -server.maxpower, server.maxpower)
    strength = power * kick_rate(to_ball, player.body, kind, server)
    clumsiness = 0.5 + 0.25 * awkwardness(to_ball, player.body, kind, server) + _liveliness(game)
    noise = kind.kick_rand * abs(power) / server.maxpower * clumsiness
    push = _push_ball(
        game, polar(strength, player.body + clamp(action.direction, -180, 180)), noise
    )
    player.kicks += 1
    referee.kicked(index, push)


def tackle(game: Game, referee: Referee, index: int, action: Tackle) -> None:
    player, server = game.players[index], game.server
    player.tackles += 1
    player.tackle_cycles = server.tackle_cycles
    player.status |= Status.TACKLE
    to_ball = game.ball.position - player.position
    foul = action.foul and any(game.can_kick(i) for i, _ in game.team(side_of(index).other))
    odds = tackle_probability(to_ball, player.body, server, foul)
    if not game.chance(odds):
        player.status |= Status.TACKLE_FAILED
        referee.missed(index)
    elif game.mode.what not in CLOCK_STOPPED:
        if foul:  # It is the victim who goes down.
            player.tackle_cycles = 0
        angle = clamp(action.direction, -180, 180)
        strength = tackle_strength(to_ball, player.body, angle, server)
        clumsiness = 0.5 + 0.5 * odds + _liveliness(game)
        noise = game.kind(index).kick_rand * server.tackle_rand_factor * clumsiness
        referee.tackled(index, _push_ball(game, polar(strength, player.body + angle), noise), foul)


def catch(game: Game, referee: Referee, index: int, action: Catch) -> None:
    player, kind, server = game.players[index], game.kind(index), game.server
    player.status |= Status.CATCH | Status.CATCH_FAILED
    in_play = game.mode.what is Mode.PLAY_ON or game.mode.what in SHOOT_OUT
    if not (player.status & Status.GOALIE and in_play and player.catch_ban == 0):
        return
    player.catch_ban = server.catch_ban_cycle
    to_ball = game.ball.position - player.position
    arms = player.body + clamp(action.direction, -server.max_catch_angle, server.max_catch_angle)
    odds = catch_probability(to_ball, arms, kind, server)
    if odds is None:
        return
    player.catches += 1
    player.moves_since_catch = 0
    held = game.chance(odds)
    if held:
        player.status &= ~Status.CATCH_FAILED
        touching = kind.player_size + server.ball_size
        player.x, player.y = game.ball.position - resize(to_ball, touching)
        player.vx = player.vy = 0.0
        player.body = direction(to_ball)
    else:  # The ball bounces back off the keeper's hands.
        along = polar(1.0, arms)
        _push_ball(game, along * (-2 * dot(game.ball.velocity, along)), noise=0.0)
    referee.handled(index, held)


def move(game: Game, index: int, action: Move) -> str | None:
    """Gives the server's complaint, if it has one. Out of turn, a move is simply ignored."""
    player, complaint = game.players[index], None
    holding = game.holder == index and game.mode.what is Mode.FREE_KICK
    if not holding and game.mode.what not in LINE_UPS:
        return None
    game.has_acted[index] = True
    player.moves += 1
    if holding:
        if player.moves_since_catch >= game.server.goalie_max_moves:
            return "(error too_many_moves)"
        player.moves_since_catch += 1
    elif game.mode.what is Mode.BEFORE_KICK_OFF and action.x >= -game.kind(index).player_size:
        complaint = "(warning moving_to_opponent_field)"
    far = 1000.0  # Metres. Anywhere off the grass is as good, and the sums stay finite.
    player.x, player.y = Vec(clamp(action.x, -far, far), clamp(action.y, -far, far)) * side_of(
        index
    )
    if not holding:
        game.collide()
    return complaint


def _liveliness(game: Game) -> float:
    """How much the ball's speed adds to the noise: from 0.5 at rest to 1."""
    fastest = game.server.ball_speed_max * game.server.ball_decay
    return 0.5 + 0.5 * length(game.ball.velocity) / fastest


def _push_ball(game: Game, push: Vec, noise: float) -> float:
    """Add to the ball's acceleration, and give the size of what was added."""
    push += polar(noise * game.rng.random(), 360 * game.rng.random() - 180)
    game.ball.ax += push.x
    game.ball.ay += push.y
    game.holder = NOBODY
    return length(push)
