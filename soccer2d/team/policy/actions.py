"""What a policy can do in one cycle: one of the server's commands, or one of the library's skills.

>>> command_of([0, 0, 1, 0, 0, 0, 0, 0, 1.0, -0.5, 0, 0])
Kick(power=100.0, direction=-90.0)

Stored policies rest on these actions: a change to them needs a new `network.POLICY_VERSION`.
"""

from collections.abc import Sequence
from enum import IntEnum, auto

from soccer2d.model.choices import Choice, Play
from soccer2d.model.commands import Action, Catch, Dash, Kick, Tackle, Turn
from soccer2d.model.geometry import Vec, clamp, distance, polar
from soccer2d.model.pitch import HALF_LENGTH
from soccer2d.skills.control import shield
from soccer2d.skills.defending.tackle import ANY_CHANCE, try_tackle
from soccer2d.skills.dribbling.carry import carry_to
from soccer2d.skills.kick import HARDEST
from soccer2d.skills.run.stamina import sprint_power
from soccer2d.team.on_the_ball import carry_out
from soccer2d.team.open_play import KEEPER_SLACK, go_for_ball, go_to, take_position
from soccer2d.team.playbook import Playbook
from soccer2d.team.policy.observation import nearest
from soccer2d.world.scene import Scene

COMMANDS = ("dash", "turn", "kick", "tackle", "catch")
COMMAND_NAMES = (
    *COMMANDS,
    *("dash_power", "dash_direction", "turn_moment", "kick_power", "kick_direction"),
    *("tackle_direction", "catch_direction"),
)

COMPASS_STEP = 45.0  # degrees
RUN_LENGTH = 10.0  # m to the place that a run heads for
DRIBBLE_LENGTH = 4.0  # m that one touch of a dribble covers
SHOT_YS = (-6.0, -3.0, 0.0, 3.0, 6.0)  # m from the middle of the goal
PASS_ARRIVAL = 1.2  # m a cycle at which a pass reaches the teammate


class Skill(IntEnum):
    """East is toward their goal, and south is +y. `PASS + k` is a pass to teammate k + 1."""

    GO_FOR_BALL = 0  # With the ball, shield it.
    TAKE_POSITION = auto()  # Where the playbook would stand without the ball.
    TACKLE = auto()
    CATCH = auto()
    RUN_E = auto()
    RUN_SE = auto()
    RUN_S = auto()
    RUN_SW = auto()
    RUN_W = auto()
    RUN_NW = auto()
    RUN_N = auto()
    RUN_NE = auto()
    DRIBBLE_E = auto()
    DRIBBLE_SE = auto()
    DRIBBLE_S = auto()
    DRIBBLE_SW = auto()
    DRIBBLE_W = auto()
    DRIBBLE_NW = auto()
    DRIBBLE_N = auto()
    DRIBBLE_NE = auto()
    SHOOT_FAR_LEFT = auto()
    SHOOT_LEFT = auto()
    SHOOT_MIDDLE = auto()
    SHOOT_RIGHT = auto()
    SHOOT_FAR_RIGHT = auto()
    PASS = auto()


def command_of(values: Sequence[float]) -> Action:
    """Return the command with the highest score. The values are those of COMMAND_NAMES."""
    scores = values[: len(COMMANDS)]
    dash_power, dash, turn, kick_power, kick, tackle, catch = values[len(COMMANDS) :]
    match COMMANDS[scores.index(max(scores))]:
        case "dash":
            return Dash(_power(dash_power), _degrees(dash))
        case "turn":
            return Turn(_degrees(turn))
        case "kick":
            return Kick(_power(kick_power), _degrees(kick))
        case "tackle":
            return Tackle(_degrees(tackle))
    return Catch(_degrees(catch))


def use_skill(scene: Scene, book: Playbook, skill: int) -> Action:
    """Return the skill's command for this cycle. One that cannot be used now goes for the ball."""
    me = scene.me
    if Skill.RUN_E <= skill <= Skill.RUN_NE:
        place = me.position + polar(RUN_LENGTH, COMPASS_STEP * (skill - Skill.RUN_E))
        return go_to(scene, book, place, 0.0, sprint_power(scene))
    if skill == Skill.TAKE_POSITION and me.goalie:
        return go_to(scene, book, book.guard_point(scene), KEEPER_SLACK, sprint_power(scene))
    if skill == Skill.TAKE_POSITION:
        return take_position(scene, book)
    if skill == Skill.TACKLE and (tackle := try_tackle(scene, ANY_CHANCE)):
        return tackle
    if skill == Skill.CATCH and me.goalie and (catch := book.try_catch(scene)):
        return catch
    if not me.can_kick:
        return go_for_ball(scene, book)
    choice = _play(scene, skill)
    return carry_out(choice, scene, book, one_touch=True) if choice else shield(scene)


def _play(scene: Scene, skill: int) -> Choice | None:
    """Return the pass, the shot or the dribble that the skill stands for, if it is one."""
    if skill >= Skill.PASS:
        return _pass(scene, skill - Skill.PASS)
    if skill >= Skill.SHOOT_FAR_LEFT:
        target = Vec(HALF_LENGTH, SHOT_YS[skill - Skill.SHOOT_FAR_LEFT])
        return Choice(0.0, Play.SHOT, target, HARDEST, 1.0)
    if skill >= Skill.DRIBBLE_E:
        way = polar(DRIBBLE_LENGTH, COMPASS_STEP * (skill - Skill.DRIBBLE_E))
        return carry_to(scene, scene.ball.position + way, 0.0, 1.0)
    return None


def _pass(scene: Scene, rank: int) -> Choice | None:
    teammates = nearest(scene, first_row=0)
    if rank >= len(teammates):
        return None
    mate = teammates[rank]
    # A rolling ball loses the same speed over each metre.
    speed = PASS_ARRIVAL + distance(scene.ball, mate) * (1 - scene.server.ball_decay)
    return Choice(0.0, Play.PASS, mate.position, min(speed, HARDEST), 1.0, receiver=mate.number)


def _power(value: float) -> float:
    return 50.0 * (clamp(value, -1.0, 1.0) + 1.0)


def _degrees(value: float) -> float:
    return 180.0 * clamp(value, -1.0, 1.0)
