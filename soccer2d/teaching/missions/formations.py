"""The mission of lab 07: a formation of your own."""

import math
import statistics
from typing import TYPE_CHECKING

import numpy as np

from soccer2d.learn.tasks import Attempt, Task, quiet_drill
from soccer2d.logs.recording import Frame
from soccer2d.model.calls import Side
from soccer2d.model.geometry import ORIGIN, Vec, distance, polar
from soccer2d.model.motion import roll_distance
from soccer2d.model.percepts import FullState
from soccer2d.model.pitch import TEAM_SIZE, on_pitch
from soccer2d.model.rules import ServerParams
from soccer2d.model.table import snapshots
from soccer2d.model.team import Team
from soccer2d.skills.valuation.time_margin import logistic
from soccer2d.tactics.formations.four_three_three import FOUR_THREE_THREE
from soccer2d.tactics.formations.home import ONSIDE_MARGIN
from soccer2d.teaching.mission import Levels, Mission
from soccer2d.teaching.missions.shadow_play import SHADOWS, move_rivals, pass_worth, rival_formation
from soccer2d.team.playbook import Playbook
from soccer2d.team.squad import Idle
from soccer2d.world.offside import onside_limit
from soccer2d.world.scene import SHIRTS

if TYPE_CHECKING:
    from soccer2d.sim.game import Game

STOP_XS = (20, 36, 46, 32, 10, -14, -34, -46, -34, -12)  # m, up the pitch and down it
SCATTER = 3.0  # m by which a stop's x may differ from those
SIDEWAYS = 22.0  # m that one roll may go across the pitch
WIDEST = 26.0  # m from the middle
LEG = 17  # cycles from one stop to the next
DOUBT = 4.0  # m of lead in the race to the ball, which wins it about three times in four
RIVAL_SPEED = 0.7  # m a cycle
LASTING_PACE = 0.6  # m a cycle. A team that runs more is worn out long before the half ends.
HASTE_COST = 25.0  # points for each metre a cycle above that
LONG_BALL = 30.0  # m from a stop, at which a ball that is kicked away comes to rest
WAYS = range(0, 360, 30)  # degrees
LEAST_COVER = 0.43  # The share of long balls that a team must win, or they all get past it.
OPEN_COST = 50.0  # points, times the share that is missing
DECAY = ServerParams().ball_decay


def follow_the_ball(team: Playbook | Team, seed: int) -> Attempt:
    """Return the mean balance of chances at ten stops, less the costs of haste and open space."""
    rng = np.random.default_rng(seed)
    stops, shape = _tour(rng), rival_formation(rng)
    homes = [[shape(stop, number) for number in SHIRTS] for stop in stops]

    def roll_on(game: "Game") -> None:
        leg, cycle = divmod(game.moment.cycle, LEG)
        last = min(leg + 1, len(stops) - 1)
        start, end = stops[leg], stops[last]
        kick = (end - start) / roll_distance(1.0, LEG, DECAY)
        game.place_ball(start + kick * roll_distance(1.0, cycle, DECAY))
        game.ball.vx, game.ball.vy = kick * DECAY**cycle
        our_xs = (-game.player_table["x"][:TEAM_SIZE]).tolist()
        line = ONSIDE_MARGIN - onside_limit(our_xs, -game.ball.x)
        move_rivals(game, [Vec(max(x, line), y) for x, y in homes[last]], RIVAL_SPEED)

    result = quiet_drill(
        team,
        {number: FOUR_THREE_THREE(ORIGIN, number) for number in SHIRTS},
        ORIGIN,
        {number: shape(ORIGIN, number) for number in SHIRTS},
        against=Idle(),
        until=lambda frame: False,
        cycles=LEG * len(STOP_XS),
        seed=seed,
        trainer=roll_on,
    )
    assert result.recording
    frames = result.recording.frames
    judged = [*zip(frames[LEG::LEG], stops[1:], strict=False)]
    chances = statistics.fmean(balance(frame, stop) for frame, stop in judged)
    covered = statistics.fmean(cover(frame, stop) for frame, stop in judged)
    haste, lack = max(0.0, _pace(frames) - LASTING_PACE), max(0.0, LEAST_COVER - covered)
    return Attempt(chances - HASTE_COST * haste - OPEN_COST * lack, result)


def balance(frame: Frame, ball: Vec) -> float:
    """Return the worth of our passes less that of theirs, each times the chance of the ball."""
    theirs = FullState(frame.ball, frame.players).seen_by(Side.RIGHT).players
    our_way, our_shirt = min((distance(frame.players[n], ball), n + 1) for n in range(1, TEAM_SIZE))
    their_way, their_shirt = min((distance(theirs[n], -ball), n + 1) for n in range(1, TEAM_SIZE))
    chance = logistic((their_way - our_way) / DOUBT)
    gain, loss = pass_worth(frame.players, ball, our_shirt), pass_worth(theirs, -ball, their_shirt)
    return chance * gain - (1 - chance) * loss


def cover(frame: Frame, ball: Vec) -> float:
    """Return our mean chance to get a long ball from there, over all ways that stay on the pitch.

    `balance` looks only one pass ahead, so it misses what a crowd of players leaves open.
    """
    places = [player.position for player in snapshots(frame.players)]
    ours, theirs = places[1:TEAM_SIZE], places[TEAM_SIZE + 1 :]
    ends = [end for way in WAYS if on_pitch(end := ball + polar(LONG_BALL, way), 0.0)]
    return statistics.fmean(
        logistic((_nearest(theirs, end) - _nearest(ours, end)) / DOUBT) for end in ends
    )


def _nearest(places: list[Vec], end: Vec) -> float:
    return min(math.dist(place, end) for place in places)


def _pace(frames: list[Frame]) -> float:
    """Return the metres a cycle that our outfield players ran, on average."""
    xs, ys = (np.array([frame.players[axis][1:TEAM_SIZE] for frame in frames]) for axis in "xy")
    return float(np.hypot(np.diff(xs, axis=0), np.diff(ys, axis=0)).mean())


def _tour(rng: np.random.Generator) -> list[Vec]:
    stops, way = [ORIGIN], rng.choice([-1, 1])
    for x in STOP_XS:
        y = stops[-1].y
        y = rng.uniform(max(-WIDEST, y - SIDEWAYS), min(WIDEST, y + SIDEWAYS))
        stops.append(Vec(float(way * x + rng.uniform(-SCATTER, SCATTER)), y))
    return stops


MISSION = Mission(
    lab=7,
    functions=("my_formation",),
    goal="Give every player a good place for every place of the ball.",
    task=Task("points of balance between our chances and theirs", 1, follow_the_ball),
    starts=28,
    levels=Levels(-10.5, -4.0, 0.0),
    teammates=SHADOWS,
    played=("barycentric", "blend_places", "in_circumcircle"),
)
