"""One player's cycle: perceive, decide, look, talk."""

import contextlib
import math
from typing import Any

from soccer2d.model.calls import LINE_UPS, PLAY_ON, SHOOT_OUT
from soccer2d.model.commands import Action, Command, validate, validate_extras
from soccer2d.model.percepts import Percept
from soccer2d.model.rules import Rules
from soccer2d.tactics.restarts import restart_side
from soccer2d.team.open_play import SEARCH_TURN, has_lost_ball, keep_goal, play_outfield
from soccer2d.team.playbook import Playbook
from soccer2d.team.set_pieces import line_up, play_restart, play_shoot_out
from soccer2d.team.short_handed import decide_short_handed
from soccer2d.team.tracing import Tracer
from soccer2d.world.memory import Possession
from soccer2d.world.scene import Scene
from soccer2d.world.world import World

CONTENDER = 3  # Cycles behind our fastest player, within which the ball may still be mine.
LONGEST_ROLL = 60  # Cycles, after which someone must surely have touched the ball.
ASKING = 8  # Commands that ask for Gaussian sight, since some may be lost on the way.


class Player:
    """The same object plays on the embedded simulator and on rcssserver."""

    def __init__(self, book: Playbook, number: int, rules: Rules) -> None:
        self.book = book
        self.world = World(
            rules, number, book.localiser, book.track, book.intercept_table, book.listen
        )
        self.world.scene.weights = book.weights
        self._tracer: Tracer | None = None  # It is made when a percept first asks for a Thought.
        self._requests_left = ASKING if book.gaussian_see else 0

    def __getstate__(self) -> dict[str, Any]:
        """A tracer watches this player's own scene, so a copy makes a new one."""
        return vars(self) | {"_tracer": None}

    def act(self, percept: Percept) -> Command:
        """Return this cycle's command, with a Thought if the percept asks for one."""
        return self.respond(percept, self.choose(percept, self.perceive(percept)))

    def explain(self, error: BaseException) -> Command | None:
        """Return an empty command that carries the Thought of a cycle which that error has cost."""
        with contextlib.suppress(Exception):  # The same fault may have spoiled the scene.
            return Command(thought=self._tracer.end(None, error)) if self._tracer else None
        return None

    def perceive(self, percept: Percept) -> bool:
        """Bring the scene up to date, and return whether the last step can simply be repeated."""
        scene = self.world.scene
        course = scene.memory.course
        holding = (  # The course was followed in the last cycle, and it has a cycle left.
            course is not None
            and course.repeated < course.longest
            and course.start + course.repeated == scene.mode_age
        )
        at_ease = self.book.holds_course_beyond < math.inf and is_at_ease(scene, holding, percept)
        if percept.explain:
            self._tracer = self._tracer or Tracer(self.book, scene)
            self._tracer.begin()
        self.world.update(percept, at_ease)
        if self._tracer:
            self._tracer.pause()
        return holding and self.world.is_quiet

    def choose(self, percept: Percept, repeating: bool) -> Action:
        """Return the body's action for the scene that `perceive` has just brought up to date."""
        scene = self.world.scene
        memory = scene.memory
        if repeating and (course := memory.course):
            course.repeated += 1
            memory.choice_age += 1
            return course.step
        if not (percept.explain and (tracer := self._tracer)):
            return think(scene, self.book, None)
        tracer.deciding(False)
        action = think(scene, tracer.book, tracer)
        tracer.pause()
        return action

    def respond(self, percept: Percept, action: Action) -> Command:
        """Return the whole command: that action, where to look, and what to say."""
        scene, book = self.world.scene, self.book
        memory = scene.memory
        if tracer := self._tracer if percept.explain else None:
            tracer.deciding(False)
        command = Command(action)
        if self._requests_left:
            command.gaussian_see, self._requests_left = True, self._requests_left - 1
        if percept.full_state is None:
            command.view, command.turn_neck = book.look(scene, action)
        if percept.full_state is None or memory.passing:
            command.say, attend = book.talk(scene, memory.passing)
            if attend != memory.attending:
                command.attention = memory.attending = attend
        validate_extras(command, scene.rules.server.say_msg_size)
        self.world.did(command)
        if tracer:
            command.thought = tracer.end(action)
        return command


def is_at_ease(scene: Scene, holding: bool, percept: Percept) -> bool:
    """Return whether the ball is clearly a teammate's job, and nothing new is to be looked at."""
    memory, race = scene.memory, scene.race
    return (
        (holding or (percept.sight is None and percept.full_state is None and not scene.me.goalie))
        and race.mine > race.teammate_cycles + CONTENDER
        and not (memory.took_restart or memory.watched_pass)
    )


def think(scene: Scene, book: Playbook, tracer: Tracer | None) -> Action:
    """Return a fresh decision, after checking that the server could read it."""
    remember(scene, book)
    if tracer:
        tracer.deciding(True)
    action = decide(scene, book)
    if action is None:
        raise TypeError("a function gave None in place of an action: is a `return` missing?")
    validate(action)
    return action


def decide(scene: Scene, book: Playbook) -> Action:
    """Return the body's action for this cycle."""
    mode = scene.mode.what
    if (scene.missing or scene.keeper != 1) and mode not in SHOOT_OUT:
        return decide_short_handed(scene, book, decide)
    if mode is not PLAY_ON:
        if mode in LINE_UPS:
            return line_up(scene, book)
        if mode in SHOOT_OUT:
            return play_shoot_out(scene, book)
        return SEARCH_TURN if has_lost_ball(scene) else play_restart(scene, book)
    if has_lost_ball(scene):
        return SEARCH_TURN
    if scene.me.goalie:
        return (book.keep_goal or keep_goal)(scene, book)
    return (book.play_outfield or play_outfield)(scene, book)


def remember(scene: Scene, book: Playbook) -> None:
    """Move the player's memory on by one cycle."""
    memory = scene.memory
    memory.passing = None
    memory.choice_age += 1
    if not scene.me.can_kick:
        memory.set_up_touches = 0
    if scene.mode.what is not PLAY_ON and (takers := restart_side(scene)):
        memory.possession = Possession(takers)
    else:
        memory.possession = book.judge_possession(scene, memory.possession)
    if memory.took_restart or memory.watched_pass:
        _watch_own_kick(scene)


def _watch_own_kick(scene: Scene) -> None:
    """Once someone else has the ball, the kicker may play it again, and knows the result."""
    memory, race = scene.memory, scene.race
    touched = memory.choice_age > 1 and min(race.teammate_cycles, race.opponent_cycles) == 0
    whistle = scene.mode_age == 0 and scene.mode.what is not PLAY_ON
    if memory.watched_pass and (touched or whistle):
        memory.passes_tried[memory.watched_pass] += 1
        memory.passes_completed[memory.watched_pass] += touched and race.opponent_cycles > 0
    if touched or whistle or memory.choice_age > LONGEST_ROLL:
        memory.took_restart, memory.watched_pass = False, None
