"""With the ball at his feet: choose what to do with it, and do it."""

from soccer2d.model.choices import Choice, Play
from soccer2d.model.commands import Action
from soccer2d.model.geometry import bearing, distance, polar
from soccer2d.model.pitch import OUR_GOAL
from soccer2d.skills.control import touch
from soccer2d.skills.kick import fastest_speed, launch
from soccer2d.team.memory import Memory
from soccer2d.team.playbook import Playbook
from soccer2d.world.scene import Scene

FAST_ENOUGH = 0.9  # The share of the wanted speed for which he spares a second touch.
MAX_SET_UP_TOUCHES = 2
PRESSED = 1  # Cycles. An opponent this close to the ball leaves no time for one.
UNHURRIED = 3  # And one this far lets him finish a dribble.
DANGER_ZONE = 30.0  # Metres from our goal.
RISKY = 0.45  # Odds below which he would rather shield the ball and look again.


def play_ball(scene: Scene, book: Playbook, memory: Memory) -> Action:
    """Shoot if the odds are good. Otherwise take the best of all passes and dribbles."""
    weights, pressed = book.weights, scene.race.opponent_cycles <= PRESSED
    shots = [shot for shot in book.find_shots(scene, weights) if shot.odds >= weights.shot_odds]
    if shots:
        return carry_out(max(shots), scene, book, memory, one_touch=pressed)
    last = memory.choice
    dribbling = last and last.play is Play.DRIBBLE and memory.choice_age < last.cycles
    if last and dribbling and scene.race.opponent_cycles > UNHURRIED:
        return book.run_to(scene.me, last.target)
    choices = [] if scene.penalties else book.find_passes(scene, weights, one_touch=pressed)
    if not scene.me.goalie or scene.penalties:
        choices += book.find_dribbles(scene, weights)
    in_danger = distance(scene.ball.position, OUR_GOAL) < DANGER_ZONE
    if (in_danger or pressed) and not scene.penalties:
        choices += book.find_clearances(scene, weights)
    best = max(choices, default=None)
    if best is None or (best.odds < RISKY and not pressed and not in_danger):
        return touch(scene)
    return carry_out(best, scene, book, memory, one_touch=pressed)


def carry_out(
    choice: Choice, scene: Scene, book: Playbook, memory: Memory, one_touch: bool
) -> Action:
    """Kick as chosen, or first set the ball up if one touch would be too weak."""
    me, ball = scene.me, scene.ball
    angle = bearing(ball.position, choice.target)
    weak = fastest_speed(ball.velocity, polar(1.0, angle), me.max_kick) < FAST_ENOUGH * choice.speed
    if weak and not one_touch and memory.set_up_touches < MAX_SET_UP_TOUCHES:
        memory.set_up_touches += 1
        return touch(scene, then=angle)
    memory.choice, memory.choice_age, memory.set_up_touches = choice, 0, 0
    if choice.play is Play.PASS:
        memory.passing = choice
    if choice.play is Play.SHOT:
        return book.kick_at(me, ball, choice.target)
    return launch(me, ball, angle, choice.speed)
