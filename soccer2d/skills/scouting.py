"""Scouting: the players near the ball tell the one who has it where the opponents are.

A player hears only one teammate in a cycle. So everybody listens to the player who is first to the
ball, who says what the ball does. That player listens to the teammate whose surroundings are least
known, and so learns of three players in every cycle without a look.

>>> from soccer2d.world.scene import make_scene
>>> scene = make_scene((0, 0), (0.5, 0), [(10, 10), (10, -10)], [(50, 0), (9, 7), (9, -7)])
>>> scene.opponents[2].age = 5
>>> scout(scene, None).attend
3
"""

import math

from soccer2d.model.choices import Choice, Play
from soccer2d.model.compiled import formula, kernel
from soccer2d.model.geometry import Vec, distance, distance_to_segment, new_tuple
from soccer2d.model.pitch import TEAM_SIZE
from soccer2d.model.table import Table
from soccer2d.skills.talk import LISTENING, Talk, call_kick
from soccer2d.skills.watch import need_on_the_ball, staleness
from soccer2d.world.beliefs import NEVER, Track
from soccer2d.world.intercept_table import FORGOTTEN
from soccer2d.world.messages import BALL_UNKNOWN, Report, encode
from soccer2d.world.scene import Scene
from soccer2d.world.tips import BASE, OPPONENT, PLAYERS, SPEAKER, Spotted, pack_player, spell_tip

SCOUTING_RANGE = 26.0  # m from the ball
SOON = 6  # cycles from the ball, within which a player needs tips
FRESH = 1  # cycles since an opponent was seen, at most, for a tip
AGE_COST = 4.0  # m farther from the line of the pass that each of those cycles counts as
RANGE_COST = 0.3  # m from that line, for each metre from the scout, whose sight gets worse
FARTHEST = 16.0  # m, counted so
SIGHT = 7.0  # m, counted so, in which the chance that a scout tells of an opponent falls to 1/e
SELF_COST = 4.0  # m, counted so, beyond which a scout's own place is the better news


def scout(scene: Scene, my_pass: Choice | None) -> Talk:
    """Return the words to say, and the shirt number to attend to."""
    me, ball, (mine, ours, teammate, theirs, _) = scene.me, scene.ball, scene.race
    if mine <= ours and not (scene.receiver and scene.receiver != me.number and mine):
        attend = best_scout(scene.players, me.number - 1) if mine <= SOON else 0
        return new_tuple(Talk, (_news_of_the_ball(scene), my_pass.receiver if my_pass else attend))
    attend = scene.receiver if scene.receiver not in (0, me.number) else teammate + 1
    if ours > SOON or ours > theirs + 2 or distance(me, ball) > SCOUTING_RANGE:
        return LISTENING[attend]
    touch = scene.ball_after(ours)
    number = make_tip(scene.players, me.number - 1, touch.x, touch.y)
    return new_tuple(Talk, (spell_tip(number), attend))


def _news_of_the_ball(scene: Scene) -> str | None:
    """Only the kicker knows where the ball goes next. A dribble is called as a pass to oneself."""
    me, ball, memory = scene.me, scene.ball, scene.memory
    kick = memory.passing or (memory.choice_age == 0 and memory.choice)
    if kick:
        is_for_me = kick.play in (Play.DRIBBLE, Play.HOLD)
        return call_kick(scene, kick, me.number if is_for_me else kick.receiver)
    if ball.doubted or ball.age >= BALL_UNKNOWN - 1:
        return None
    return encode(Report(ball.position, ball.velocity, ball.age, 0, me.number - 1, me.position))


@kernel
def make_tip(players: Table[Track], my_row: int, ball_x: float, ball_y: float) -> int:
    """Return the number of a tip: the opponents who are nearest to a pass to me, and myself."""
    me, ball = players[my_row], Vec(ball_x, ball_y)
    number, told = 0, 0  # `told` has one bit for each row.
    for _ in range(PLAYERS):
        best, least = my_row, FARTHEST if told >> my_row & 1 else SELF_COST
        for row in range(TEAM_SIZE, len(players)):
            opponent = players[row]
            if opponent.age <= FRESH and not opponent.doubted and not told >> row & 1:
                cost = remoteness(opponent, me.position, ball) + AGE_COST * opponent.age
                if cost < least:
                    best, least = row, cost
        if not told >> best & 1:
            player, told = players[best], told | 1 << best
            who, step = SPEAKER if best == my_row else OPPONENT, player.velocity / player.decay
            number = number * BASE + pack_player(Spotted(who, player.position, step))
    return number


@kernel
def best_scout(players: Table[Track], my_row: int) -> int:
    """Return the shirt number of the teammate who can tell me most that I need, or 0."""
    me, best, most = players[my_row].position, 0, 0.0
    for row in range(TEAM_SIZE):
        mate = players[row]
        if row != my_row and mate.age < FORGOTTEN and distance(me, mate.position) < SCOUTING_RANGE:
            news = need_on_the_ball(mate, me, False) * (staleness(mate) - 1)
            for other in range(TEAM_SIZE, len(players)):
                opponent = players[other]
                if 0 < opponent.age < NEVER:
                    chance = math.exp(-remoteness(opponent, mate.position, me) / SIGHT)
                    news += chance * need_on_the_ball(opponent, me, True) * staleness(opponent)
            if news > most:
                best, most = row + 1, news
    return best


@formula
def remoteness(opponent: Track, scout: Vec, ball: Vec) -> float:
    """Return the opponent's metres from the line of a pass to the scout, and some more if far."""
    place = opponent.position
    return distance_to_segment(place, scout, ball) + RANGE_COST * distance(place, scout)
