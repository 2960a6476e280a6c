"""What to say, and whom to listen to. A player hears only one teammate a cycle."""

from soccer2d.model.choices import Choice
from soccer2d.model.geometry import bearing, polar
from soccer2d.model.pitch import TEAM_SIZE
from soccer2d.world.messages import BALL_UNKNOWN, Report, encode
from soccer2d.world.scene import Scene


def talk(scene: Scene, my_pass: Choice | None) -> tuple[str | None, int]:
    """The words to say, and the shirt number to attend to.

    All attend to the teammate who is first to the ball, and he reports on it when it is near.
    The others take turns, so that he in turn hears of the players round him.
    """
    me, ball, race = scene.me, scene.ball, scene.race
    on_the_ball = race.mine <= race.teammate_cycles
    attend = 0 if on_the_ball else race.teammate + 1
    if my_pass:
        velocity = polar(my_pass.speed, bearing(ball.position, my_pass.target))
        call = Report(ball.position, velocity, 0, my_pass.receiver, me.number - 1, me.position)
        return encode(call), attend
    my_turn = scene.cycle % TEAM_SIZE == me.number - 1
    if not my_turn and not (on_the_ball and race.first <= 3 and ball.age == 0):
        return None, attend
    row = _newsworthy_row(scene) if my_turn and scene.cycle % 2 else me.number - 1
    age = BALL_UNKNOWN if ball.doubted else min(ball.age, BALL_UNKNOWN)
    report = Report(ball.position, ball.velocity, age, 0, row, scene.players[row].position)
    return encode(report), attend


def _newsworthy_row(scene: Scene) -> int:
    """The opponent just seen who is first to the ball; failing that, the speaker himself."""
    seen = [
        (reach, row)
        for row, (age, reach) in enumerate(scene.players[["age", "reach"]].tolist())
        if row >= TEAM_SIZE and age <= 1
    ]
    return min(seen)[1] if seen else scene.me.number - 1
