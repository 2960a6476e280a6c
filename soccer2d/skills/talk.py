"""What to say, and whom to listen to. A player hears only one teammate a cycle."""

from typing import NamedTuple

from soccer2d.model.choices import Choice
from soccer2d.model.geometry import bearing, new_tuple, polar
from soccer2d.model.pitch import TEAM_SIZE
from soccer2d.world.messages import BALL_UNKNOWN, Report, encode
from soccer2d.world.scene import Scene


class Talk(NamedTuple):
    """What to say in this cycle, and whom to listen to."""

    say: str | None  # At most ten characters of SAY_ALPHABET.
    attend: int  # A teammate's shirt number, or 0 for whoever speaks.


LISTENING = [Talk(None, shirt) for shirt in range(TEAM_SIZE + 1)]


def talk(scene: Scene, my_pass: Choice | None) -> Talk:
    """Return the words to say, and the shirt number to attend to.

    All attend to the teammate who is first to the ball, who reports on it when it is near.
    The others take turns, so that this teammate hears of the players nearby.
    """
    me, ball, race = scene.me, scene.ball, scene.race
    on_the_ball = race.mine <= race.teammate_cycles
    attend = 0 if on_the_ball else race.teammate + 1
    if my_pass:
        return Talk(call_kick(scene, my_pass, my_pass.receiver), attend)
    my_turn = scene.cycle % TEAM_SIZE == me.number - 1
    if not my_turn and not (on_the_ball and race.first <= 3 and ball.age == 0):
        return LISTENING[attend]
    row = _newsworthy_row(scene) if my_turn and scene.cycle % 2 else me.number - 1
    age = BALL_UNKNOWN if ball.doubted else min(ball.age, BALL_UNKNOWN)
    player = me if row == me.number - 1 else scene.players[row]
    report = new_tuple(Report, (ball.position, ball.velocity, age, 0, row, player.position))
    return new_tuple(Talk, (encode(report), attend))


def call_kick(scene: Scene, kick: Choice, receiver: int) -> str:
    """Return the words that say how I kick the ball now, and which shirt it is for."""
    me, ball = scene.me, scene.ball
    velocity = polar(kick.speed, bearing(ball, kick.target))
    return encode(Report(ball.position, velocity, 0, receiver, me.number - 1, me.position))


def _newsworthy_row(scene: Scene) -> int:
    """The opponent just seen who is first to the ball; failing that, the speaker."""
    ages, reaches = scene.players["age"].tolist(), scene.players["reach"].tolist()
    seen = [row for row in range(TEAM_SIZE, 2 * TEAM_SIZE) if ages[row] <= 1]
    return min(seen, key=reaches.__getitem__) if seen else scene.me.number - 1
