"""Mines a match for examples to learn from (Alice, §4): features, and whether a shot followed.

Every example comes from within one move, so "followed" means before the next turnover or whistle.
Features are made from the true state by the functions that players use on their own beliefs.
"""

from collections.abc import Iterator
from typing import NamedTuple

from soccer2d.logs.analysis import Analysis
from soccer2d.logs.plays import SHORTEST, Move
from soccer2d.logs.recording import Frame
from soccer2d.logs.touches import Contact, Leg
from soccer2d.model.calls import Side
from soccer2d.model.choices import Choice, Play, Weights
from soccer2d.model.geometry import Vec, distance, length
from soccer2d.model.pitch import HALF_LENGTH, OUR_GOAL, in_our_penalty_area, onto_pitch
from soccer2d.model.state import PlayerState, Status, index_of, number_of, rows_of
from soccer2d.skills.roll import Roll
from soccer2d.skills.valuation.time_margin import margin_odds, time_margin
from soccer2d.tactics.evaluation import features
from soccer2d.tactics.formations.four_three_three import FOUR_THREE_THREE
from soccer2d.tactics.runs.voronoi import gap_features
from soccer2d.world.intercept_table import HORIZON
from soccer2d.world.scene import make_scene

EVERY = 5  # Frames between two looks at the players off the ball.
RUN_TIME = 10  # Frames: a run is from where the runner was that long ago.


class Example(NamedTuple):
    """One thing that happened in a match, as numbers, and whether a shot followed it."""

    features: tuple[float, ...]
    shot: bool


def mine(match: Analysis) -> dict[str, list[Example]]:
    """Return the examples for A1, A3 and A4, under the names of the parts of a weights file."""
    miners = {"evaluation": actions, "runs": runs, "threats": threats}
    return {
        name: [example for move in match.moves for example in miner(match, move)]
        for name, miner in miners.items()
    }


def actions(match: Analysis, move: Move) -> Iterator[Example]:
    """Yield an example for each kick. Its target is where the kicker's team would have met it."""
    for leg in move.legs:
        if leg.touch.contact is Contact.KICK and length(leg.touch.step) > 0:
            shot = any(shot.touch.frame >= leg.touch.frame for shot in move.shots)
            yield Example(_action_features(match, leg, leg in move.shots), shot)


def runs(match: Analysis, move: Move) -> Iterator[Example]:
    """Yield an example for each attacker off the ball in the opponents' penalty area."""
    frames, side = match.recording.frames, move.side
    for index, number, place, shot in _off_the_ball(match, move):
        if in_our_penalty_area(-place, 0.0):
            home = FOUR_THREE_THREE(frames[index].ball.position * side, number)
            start = frames[max(0, index - RUN_TIME)].players[index_of(side, number)].position * side
            backs = [p.position * side for p in _outfield(frames[index], side.other).values()]
            yield Example(gap_features(place, home, start, backs), shot)


def threats(match: Analysis, move: Move) -> Iterator[Example]:
    """Yield an example for each attacker off the ball in the defenders' half."""
    for index, _, place, shot in _off_the_ball(match, move):
        backs = _outfield(match.recording.frames[index], move.side.other).values()
        if place.x > 0 and backs:
            nearest = min(distance(place, back.position * move.side) for back in backs)
            yield Example((distance(-place, OUR_GOAL), nearest), shot)


def _off_the_ball(match: Analysis, move: Move) -> Iterator[tuple[int, int, Vec, bool]]:
    """Yield a frame's index, a shirt, its place, and whether that player shoots later on."""
    for leg in move.legs:
        first = leg.touch.frame + -leg.touch.frame % EVERY
        for index in range(first, leg.end_frame, EVERY):
            shooters = {shot.touch.number for shot in move.shots if shot.touch.frame > index}
            for number, player in _outfield(match.recording.frames[index], move.side).items():
                if number != leg.touch.number:
                    yield index, number, player.position * move.side, number in shooters


def _action_features(match: Analysis, leg: Leg, is_shot: bool) -> tuple[float, ...]:
    touch, frame = leg.touch, match.recording.frames[max(0, leg.touch.frame - 1)]
    me = frame.players[index_of(touch.side, touch.number)].position * touch.side
    mates = [
        p.position * touch.side
        for n, p in _outfield(frame, touch.side).items()
        if n != touch.number
    ]
    others = (frame.players[row] for row in rows_of(touch.side.other))
    opponents = [p.position * touch.side for p in others if p.status & Status.PRESENT]
    decay = match.recording.rules.server.ball_decay
    # One step on, or the kicker would be first to a ball that has not yet left.
    scene = make_scene(me, touch.ball + touch.step, mates, opponents, touch.step * decay)
    race = scene.race
    cycles = min(race.mine, race.teammate_cycles, HORIZON)
    if is_shot:
        cycles = next((k for k in range(HORIZON) if scene.ball_after(k).x > HALF_LENGTH), cycles)
    target = onto_pitch(scene.ball_after(cycles), 0.0)
    play = Play.PASS if race.teammate_cycles < race.mine else Play.DRIBBLE
    if is_shot or (cycles == 0 and distance(target, touch.ball) < SHORTEST / 6):
        play = Play.SHOT if is_shot else Play.HOLD
    margin = time_margin(Roll(touch.ball, touch.step, cycles + 1, decay), scene.opponents)
    odds = margin_odds(margin, Weights())
    return tuple(features(scene, Choice(0.0, play, target, length(touch.step), odds)))


def _outfield(frame: Frame, side: Side) -> dict[int, PlayerState]:
    players = ((row, frame.players[row]) for row in rows_of(side))
    wanted, bits = Status.PRESENT, Status.PRESENT | Status.GOALIE
    return {number_of(row): player for row, player in players if player.status & bits == wanted}
