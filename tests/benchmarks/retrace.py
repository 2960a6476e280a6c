"""Steps the simulator along a real match: from each logged frame, with the logged commands.

The simulator runs without noise, and wherever the server tossed a coin it is given the
logged outcome. So whatever differs from the next frame is the server's noise, or our fault.
"""

import dataclasses
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy as np

from soccer2d.logs.reader import read_logs
from soccer2d.logs.recording import Frame
from soccer2d.model.calls import Event, Mode, Side
from soccer2d.model.commands import Catch, Command, Tackle
from soccer2d.model.state import Status, index_of
from soccer2d.protocol.commands import parse_commands
from soccer2d.protocol.hear import parse_call
from soccer2d.protocol.sexp import ProtocolError
from soccer2d.sim.recovery import LASTING
from soccer2d.sim.senses import LOGGED_FIELDS
from soccer2d.sim.simulator import Simulator


class Step(NamedTuple):
    before: Frame
    actions: dict  # The body action that counted, by player index.
    predicted: Frame
    actual: Frame
    calls: list  # Ours, each with its moment.


def load(folder):
    """The recording in a folder, gzipped or not."""
    paths = [Path(folder, name) for name in ("match.rcg", "match.rcl")]
    return read_logs(*(p if p.exists() else p.with_name(p.name + ".gz") for p in paths))


def logged_calls(recording):
    return [
        (entry.moment, parse_call(entry.message[len("(referee ") : -1]))
        for entry in recording.entries
        if entry.sender is None and entry.message.startswith("(referee ")
    ]


def set_state(game, frame):
    """Make the game look as the frame does. What a log leaves out carries on as it was."""
    status = game.player_table["status"] & ~LASTING
    game.player_table[LOGGED_FIELDS] = frame.players
    game.player_table["status"] = status | (frame.players["status"] & LASTING)
    game.ball_table[0] = (*frame.ball.position, *frame.ball.velocity, 0.0, 0.0)


def retrace(recording):
    """Yields a Step for each frame that follows another. A kick-off's first frame has none."""
    simulator = Simulator(_without_noise(recording.rules), np.random.default_rng(0), sight=False)
    game = simulator.game
    arrivals = defaultdict(list)
    for entry in recording.entries:
        if entry.sender and entry.sender.number:
            arrivals[entry.moment].append(entry)
    calls = defaultdict(list)
    for moment, call in logged_calls(recording):
        calls[moment].append(call)

    for before, actual in zip(recording.frames, recording.frames[1:], strict=False):
        if game.mode.what is Mode.BEFORE_KICK_OFF:
            set_state(game, before)
            simulator.kick_off()
            game.calls.clear()
            game.moment = before.moment
            game.player_table["tackle_cycles"] = game.player_table["foul_cycles"] = 0
            game.has_acted = [False] * len(game.players)
            if before.mode.what is not Mode.KICK_OFF:  # It was taken at once.
                simulator.referee.call(before.mode.what, before.mode.side)
                game.calls.clear()
        set_state(game, before)
        actions = _deliver(simulator, arrivals[before.moment], actual, calls[before.moment])
        game.chance = _coin_tosses(calls[actual.moment])
        predicted, ours = _step(simulator, actual)
        yield Step(before, actions, predicted, actual, ours)


def _without_noise(rules):
    server = dataclasses.replace(rules.server, ball_rand=0.0, player_rand=0.0)
    types = tuple(dataclasses.replace(kind, kick_rand=0.0) for kind in rules.types)
    return dataclasses.replace(rules, server=server, types=types)


def _deliver(simulator, entries, actual, calls):
    game, actions = simulator.game, {}
    fouled = any(call.what in (Mode.FOUL_CHARGE, Event.PENALTY_FOUL) for call in calls)
    for _, (side, number), text in entries:
        index = index_of(side, number)
        for command in _commands(text, side):
            failed = {Tackle: Status.TACKLE_FAILED, Catch: Status.CATCH_FAILED}
            if bit := failed.get(type(command.body)):
                outcomes = iter([not actual.players[index].status & bit, fouled, fouled])
                game.chance = lambda odds, outcomes=outcomes: next(outcomes) and odds > 0
            had_acted = game.has_acted[index]
            simulator.command(index, command)
            if command.body and game.has_acted[index] and not had_acted:
                actions[index] = command.body
    return actions


def _commands(text, side):
    try:
        yield from (c for c in parse_commands(text, side) if isinstance(c, Command))
    except ProtocolError:  # As on the server, the rest of the datagram is lost.
        return


def _coin_tosses(calls):
    """The two that open a shoot-out: the goal, then the side that does not go first."""
    sides = {call.what: call.side for call in calls}
    tosses = iter(
        [sides.get(Event.PENALTY_ONFIELD) is Side.LEFT, sides.get(Mode.PENALTY_SETUP) is Side.RIGHT]
    )
    return lambda odds: next(tosses)


def _step(simulator, actual):
    """Step. The referee is shown where the noise really put the ball; our own is reported."""
    game, referee, seen = simulator.game, simulator.referee, {}
    review, collide, sense = referee.review, game.collide, simulator.sense

    def collide_as_logged():
        hits = actual.players["status"] & Status.HIT_BALL
        collide()
        game.collide = collide
        return np.flatnonzero(hits).tolist()

    def review_the_real_ball():
        ours = game.ball_state()
        real = _real_ball(game, ours, actual)
        game.ball.x, game.ball.y = real
        review()
        seen["ball"] = ours if game.ball.position == real else game.ball_state()

    def keep_the_state():
        ball = seen.get("ball") or game.ball_state()
        players = simulator.senses.true_state().players
        seen["frame"] = Frame(game.moment, game.mode, game.score, ball, players)
        seen["calls"] = list(game.calls)
        return sense()

    referee.review, game.collide = review_the_real_ball, collide_as_logged
    simulator.sense = keep_the_state
    simulator.step()
    referee.review, game.collide, simulator.sense = review, collide, sense
    return seen["frame"], seen["calls"]


def _real_ball(game, ours, actual):
    """Where the server's referee saw the ball.

    When he has moved it since, the log does not say; then it is where we have it, give or take
    the noise, which may have been what carried it over the line.
    """
    put_on_a_spot = (Mode.KICK_IN, Mode.CORNER_KICK, Mode.GOAL_KICK)
    if actual.mode != game.mode and actual.mode.what in put_on_a_spot:
        return ours.position + ours.velocity * 0.1
    if actual.ball.velocity == (0, 0) and actual.mode.what is not Mode.GOAL:
        return ours.position if actual.mode.what is not Mode.PENALTY_SCORE else actual.ball.position
    return actual.ball.position
