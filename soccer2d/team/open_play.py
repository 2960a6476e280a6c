"""While the ball is in play: play it, win it, or get into position."""

from soccer2d.model.calls import OURS, PLAY_ON
from soccer2d.model.commands import Action, Dash, LegDash, Turn
from soccer2d.model.geometry import Vec, distance
from soccer2d.model.motion import roll_distance
from soccer2d.model.pitch import TEAM_SIZE, THEIR_GOAL
from soccer2d.model.table import snapshot
from soccer2d.skills.keeping.save import is_shot
from soccer2d.skills.run.course import PATIENCE, repeats, set_course
from soccer2d.skills.run.stamina import sprint_power
from soccer2d.skills.run.steering import face, steer_to
from soccer2d.tactics.formations.four_three_three import DEFENDERS
from soccer2d.tactics.formations.home import home
from soccer2d.team.on_the_ball import play_ball
from soccer2d.team.playbook import Playbook
from soccer2d.world.intercept_table import FORGOTTEN
from soccer2d.world.scene import Scene

BALL_LOST = 10  # cycles without news of it
BALL_MISSED = 3  # cycles without news, if it was not where it should have been
SEARCH_TURN = Turn(100.0)
RETHINK = 5  # cycles between two choices of role and run; teammates take turns
REMOTE = 20.0  # m from the ball, beyond which a player who holds courses rethinks half as often
TACKLING_RANGE = 4  # cycles from the ball
LAST_DITCH_ODDS = 0.3  # for a keeper's tackle on a shot
MARKING_LEAD = 2.0  # cycles for which a marker foresees the opponent's run
MARKERS_PATIENCE = 0.1  # cycles that a marker holds a step, for each metre from the ball
KEEPER_IDLE = 35.0  # m from the ball, beyond which the keeper may hold a step
MARKING_SLACK = 0.7  # m from a target, within which a player stops
KEEPER_SLACK = 0.5  # m
PRESSING_SLACK = 0.3  # m
HOME_SLACK = 1.0  # m, at the least
HOME_SLACK_PER_METRE = 0.08  # m for each metre from the ball
SNUG = 0.35  # m inside a player's reach at which it is enough to wait for the ball
FULL_POWER = 100.0
CURVING_POWER = 80.0  # A curve takes a full dash, which a player with less power cannot afford.
COVER = 8.0  # m in front of a defender, within which the ball has almost gone past


def has_lost_ball(scene: Scene) -> bool:
    """Return whether the player must turn round to find the ball, before anything else."""
    ball = scene.ball
    return ball.age > BALL_LOST or (ball.doubted and ball.age > BALL_MISSED)


def play_outfield(scene: Scene, book: Playbook) -> Action:
    """Return an outfield player's action: play the ball, go for it, or take position."""
    race = scene.race
    if scene.memory.took_restart:
        return take_position(scene, book)
    # If two of us are on the ball, two kicks would add up to nonsense.
    if scene.me.can_kick and not (race.teammate_cycles == 0 and _teammate_is_closer(scene)):
        return play_ball(scene, book)
    chasing = book.should_chase(scene)
    if chasing and book.press and (challenge := book.press(scene)):
        if isinstance(challenge, Vec):
            return go_to(scene, book, challenge, PRESSING_SLACK, sprint_power(scene))
        return challenge
    contested = race.mine <= TACKLING_RANGE and race.opponent_cycles < min(2, race.teammate_cycles)
    if contested and (tackle := tackle_if_likely(scene, book, book.weights.tackle_odds)):
        return tackle
    return go_for_ball(scene, book) if chasing else take_position(scene, book)


def go_for_ball(scene: Scene, book: Playbook) -> Action:
    """Return the next step to meet a loose ball, or to block an opponent who gets it first."""
    meeting = book.meeting_point(scene)
    if meeting and book.go_for_ball:
        return book.go_for_ball(scene, book)
    return chase(scene, book, meeting or book.block(scene))


def take_position(scene: Scene, book: Playbook, hold_course: bool = False) -> Action:
    """Return the next step to mark an opponent, to make a run, or to keep a place.

    With `hold_course`, a player far from the ball repeats a step for up to four cycles.
    """
    me, memory = scene.me, scene.memory
    if (course := memory.course) and repeats(course, scene.mode_age):
        return course.step
    to_ball = distance(me, scene.ball)
    hold_course = hold_course or to_ball >= book.holds_course_beyond
    period = 2 * RETHINK if hold_course and to_ball > REMOTE else RETHINK
    # A turn to rethink that came while a course was held is taken now.
    rethinking = (scene.cycle + me.number) % period <= (course.repeated if course else 0)
    memory.course = None
    place, is_marking = choose_place(scene, book, rethinking)
    if is_marking:
        slack, patience = MARKING_SLACK, MARKERS_PATIENCE
    else:
        slack, patience = max(HOME_SLACK, HOME_SLACK_PER_METRE * to_ball), PATIENCE
    step = go_to(scene, book, place, slack, _power(scene, book, place))
    if hold_course:
        memory.course = set_course(scene, step, place, slack, patience)
    return step


def choose_place(scene: Scene, book: Playbook, rethinking: bool) -> tuple[Vec, bool]:
    """Return where the player belongs, and whether that is to mark an opponent.

    Unless the player is `rethinking`, the role and the run stay as they were last chosen.
    """
    memory, formation = scene.memory, book.formation
    if book.adapt_formation:
        formation = book.adapt_formation(scene, formation)
    if rethinking and book.choose_role:
        memory.role = book.choose_role(scene, formation)
    number, mark = memory.role or (scene.me.number, 0)
    if mark and (opponent := snapshot(scene.players[TEAM_SIZE + mark - 1])).age < FORGOTTEN:
        x, y = opponent.x + opponent.vx * MARKING_LEAD, opponent.y + opponent.vy * MARKING_LEAD
        return book.marking_spot(scene, Vec(x, y)), True
    if rethinking and book.make_run:
        memory.run = None
        if memory.possession.side is OURS:
            memory.run = book.make_run(scene, home(scene, formation, number))
    return memory.run or home(scene, formation, number), False


def keep_goal(scene: Scene, book: Playbook) -> Action:
    """Return the keeper's action: catch, kick, stop a shot, come for the ball, or wait."""
    me, memory = scene.me, scene.memory
    if (course := memory.course) and _is_idle(scene, book) and repeats(course, scene.mode_age):
        return course.step
    if not memory.took_restart:
        if catch := book.try_catch(scene):
            return catch
        if me.can_kick:
            return play_ball(scene, book)
        if is_shot(scene):
            about_to_pass = scene.race.mine > 1 and scene.ball_after(2).x < me.x
            if about_to_pass and (tackle := tackle_if_likely(scene, book, LAST_DITCH_ODDS)):
                return tackle
            if book.dive:
                return book.dive(scene)
        if point := book.save_point(scene):
            return chase(scene, book, point, then_face=scene.ball.position)
    return guard_goal(scene, book, KEEPER_SLACK)


def guard_goal(scene: Scene, book: Playbook, slack: float) -> Action:
    """Return the keeper's step toward the guard point, or a turn within `slack` metres of it."""
    me, place = scene.me, book.guard_point(scene)
    if book.stance and distance(me, place) < slack:
        step: Action = face(me, book.stance(scene))
    else:
        step = go_to(scene, book, place, slack, sprint_power(scene))
    if _is_idle(scene, book):
        scene.memory.course = set_course(scene, step, place, slack)
    return step


def chase(scene: Scene, book: Playbook, point: Vec, then_face: Vec = THEIR_GOAL) -> Action:
    """Return a sprint to the point, or a turn if the ball is coming to the player anyway."""
    me, cycles = scene.me, scene.race.mine
    coast = roll_distance(1.0, cycles, me.decay)
    coasted = Vec(me.x + me.vx * coast, me.y + me.vy * coast)
    if cycles and distance(coasted, scene.ball_after(cycles)) < me.kickable_radius - SNUG:
        return face(me, then_face)
    return go_to(scene, book, point, 0.0, sprint_power(scene))


def go_to(scene: Scene, book: Playbook, place: Vec, slack: float, power: float) -> Action:
    """Return a step with at most that power, or a turn on the spot within `slack` metres."""
    me = scene.me
    if distance(me, place) < slack:
        shape = book.body_shape if scene.mode.what is PLAY_ON else None
        return face(me, shape(scene) if shape else scene.ball.position)
    if book.jog and power < FULL_POWER and (own := book.jog(me, place, power)):
        return own
    step = book.run(me, place, book.weights)
    if power < CURVING_POWER and isinstance(step, LegDash):
        step = steer_to(me, place, book.weights)
    if isinstance(step, Dash) and step.power > power:
        return Dash(power, step.direction)
    return step


def tackle_if_likely(scene: Scene, book: Playbook, least_odds: float) -> Action | None:
    """Return a tackle that has those odds or better, if there is one and the team tackles."""
    return book.try_tackle(scene, least_odds) if book.try_tackle else None


def _power(scene: Scene, book: Playbook, place: Vec) -> float:
    """Return the cruising power, but a sprint for a defender who must get back behind the ball."""
    me = scene.me
    beaten = place.x < me.x and me.number in DEFENDERS and scene.ball.x < min(0.0, me.x + COVER)
    return sprint_power(scene) if beaten else book.cruise_power(scene)


def _is_idle(scene: Scene, book: Playbook) -> bool:
    """Return whether the ball is so far away that the keeper may hold a step."""
    return distance(scene.me, scene.ball) > max(KEEPER_IDLE, book.holds_course_beyond)


def _teammate_is_closer(scene: Scene) -> bool:
    mate, ball = scene.players[scene.race.teammate], scene.ball.position
    return mate.age <= 1 and distance(mate.position, ball) < distance(scene.me.position, ball)
