"""Puts the simulator in the state of a frame of a log."""

from soccer2d.logs.recording import Frame, Moment
from soccer2d.match.logged_start import LastTouch, LoggedStart
from soccer2d.model.calls import Side
from soccer2d.model.commands import ViewWidth
from soccer2d.model.percepts import Substitution
from soccer2d.model.state import NOBODY, Status, number_of
from soccer2d.sim.game import Game
from soccer2d.sim.recovery import LASTING
from soccer2d.sim.simulator import Simulator

BODY = ("x", "y", "vx", "vy", "body", "neck", "stamina", "effort", "recovery", "capacity")
ALL_ROUND = 360  # degrees


def resume(simulator: Simulator, start: LoggedStart) -> None:
    """Give a new simulator the players, the ball and the play mode of that start."""
    game = simulator.game
    if start.last_touch:
        _repeat_touch(simulator, start.last_touch)
    _load(game, start.frame)
    game.player_table["tackle_cycles"] = start.tackle_cycles
    game.player_table["foul_cycles"] = start.foul_cycles
    game.player_table["status"][game.player_table["tackle_cycles"] > 0] |= Status.TACKLE.value
    for side in Side:
        for index, player in game.team(side):  # Players know their bodies only from these.
            change = Substitution(side, number_of(index), player.type_id)
            simulator.benches[side].changes.append(change)
    simulator.referee.take_over(start.frame.mode, start.shoot_out_goal)
    game.holder = start.holder


def look_all_round(simulator: Simulator, start: LoggedStart) -> None:
    """Make first percepts that stand in for the players' memories, which no log holds.

    Everybody looks all round once, with the usual noise, and is shown who last kicked the ball.
    """
    players = simulator.game.player_table
    if start.last_touch and start.last_touch.is_kick:
        players["status"][start.last_touch.row] |= Status.KICK.value
    players["view_width"] = players["since_see"] = ALL_ROUND
    sights = simulator.senses.look() if simulator.senses.sight else {}
    players["view_width"], players["since_see"] = ViewWidth.NORMAL, ALL_ROUND
    for index, percept in enumerate(simulator.sense()):
        if percept:
            percept.sight = sights.get(index)


def _repeat_touch(simulator: Simulator, touch: LastTouch) -> None:
    """Show the referee the last touch, with everybody standing where they stood then."""
    game, referee = simulator.game, simulator.referee
    _load(game, touch.before)
    game.moment = Moment(-1, 0)
    referee.take_over(touch.before.mode)
    if touch.is_kick:
        referee.kicked(touch.row, 1.0)
    else:
        referee.touched(touch.row)
    referee.touches.taker = NOBODY  # Whoever took a restart no longer remembers it.
    game.moment = Moment(0, 0)
    game.calls.clear()


def _load(game: Game, frame: Frame) -> None:
    players = game.player_table
    for column in BODY:
        players[column] = frame.players[column]
    players["status"] = frame.players["status"] & LASTING
    types = frame.players["type_id"]
    players["type_id"] = types * ((types >= 0) & (types < len(game.rules.types)))  # Or else type 0.
    game.place_ball(frame.ball.position)
    game.ball.vx, game.ball.vy = frame.ball.velocity
