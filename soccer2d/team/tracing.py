"""Watches a player decide, so that the replay can show what they believed and why they acted."""

import dataclasses
import operator
import sys
from collections.abc import Callable, Iterable, Sequence
from contextvars import ContextVar
from types import FrameType
from typing import Any

from soccer2d.model.calls import LINE_UPS, OURS, SHOOT_OUT, Mode
from soccer2d.model.choices import Choice
from soccer2d.model.commands import Action, Command, Dash, LegDash, Turn
from soccer2d.model.geometry import Vec
from soccer2d.model.percepts import Percept
from soccer2d.model.rules import Rules
from soccer2d.model.team import Team, think_ahead
from soccer2d.model.thought import UNSEEN, Option, Thought
from soccer2d.team.playbook import Playbook
from soccer2d.team.quoting import deciding_frame, quote_error, quote_rule
from soccer2d.team.snapshots import Snapshots
from soccer2d.world.memory import Course
from soccer2d.world.scene import Scene

MOST_RIVALS = 6
FINDERS = ("find_shots", "find_passes", "find_dribbles", "find_clearances")
POLICIES = ("plan", "choose_play", "choose_restart")
RUNS = ("run", "jog")
REASONS = {  # What it means if that slot gave an answer. The first that applies is shown.
    "try_catch": "catching the ball",
    "try_tackle": "tackling",
    "dive": "diving",
    "save_point": "coming for the ball",
    "press": "pressing the holder",
    "block": "blocking the holder",
    "should_chase": "going for the ball",
    "meeting_point": "going for the ball",
    "routine": "playing a part in a routine",
    "marking_spot": "marking",
    "guard_point": "guarding the goal",
}

_score = operator.attrgetter("score")
_calls: ContextVar[list[str] | None] = ContextVar("calls", default=None)


def sign(name: str) -> None:
    """Note in the thought that is being traced, if any, that this function has had a part in it."""
    if (calls := _calls.get()) is not None and name not in calls:
        calls.append(name)


def credited(function: Callable[..., Any], name: str) -> Callable[..., Any]:
    """Return the same function, which signs a thought whenever it has had a part in it."""

    def sign_and_call(*args: Any, **named: Any) -> Any:
        sign(name)
        return function(*args, **named)

    return sign_and_call


def is_repeating(course: Course, scene: Scene) -> bool:
    """Return whether the player's step in this cycle is a repeat of the last one."""
    return course.repeated > 0 and course.start + course.repeated == scene.mode_age


class Tracer:
    """Its `book` plays like the one that it is given, and notes each slot's answer."""

    def __init__(self, book: Playbook, scene: Scene) -> None:
        self._scene, self._snapshots = scene, Snapshots(scene, book)
        self._answers: dict[str, Any] = {}
        self._deciding, self._helping = list[str](), list[str]()
        self._entry: FrameType | None = None  # The frame that is calling a policy now.
        self._error = ""  # That of the last cycle.
        watchers = {
            FINDERS: self._watch_finder,
            POLICIES: self._watch_policy,
            RUNS: self._watch_run,
            tuple(REASONS): self._watch,
        }
        watched: dict[str, Any] = {
            slot: watch(slot, getattr(book, slot))
            for slots, watch in watchers.items()
            for slot in slots
            if getattr(book, slot)
        }
        self.book = dataclasses.replace(book, **watched)

    def begin(self) -> None:
        """Start a cycle's thought, before the player perceives."""
        self._last = self._answers, self._deciding
        self._answers, self._deciding, self._helping = {}, [], []
        self._has_snapshot = False
        _calls.set(self._helping)

    def pause(self) -> None:
        """Credit nothing to this player until `deciding` is called, while the others work."""
        _calls.set(None)

    def deciding(self, now: bool) -> None:
        """Note that the decision begins or ends. The scene is kept as it is at the beginning."""
        if now:
            self._snapshots.take()
            self._has_snapshot = True
        _calls.set(self._deciding if now else self._helping)

    def end(self, action: Action | None, error: BaseException | None = None) -> Thought:
        """Return the thought of a cycle that has ended with that action, or with that error."""
        _calls.set(None)
        scene, snapshots, course = self._scene, self._snapshots, self._scene.memory.course
        if not self._has_snapshot:
            snapshots.take()
        if course and is_repeating(course, scene):
            self._answers, self._deciding = self._last  # A repeated step has the same reasons.
        quoted = quote_error(error) if error else ""
        if quoted and snapshots.snapshot and not self._error:
            snapshots.make_exact()
        self._error = quoted
        me, ball, target = scene.me, scene.ball, self._answers.get("run")
        has_options = me.can_kick and not error
        chosen, rivals, rule, found_score = self._options() if has_options else (None, (), "", None)
        return Thought(
            scene.cycle,
            (*_to_centimetres(me.x, me.y), round(me.body + me.neck), me.view_width),
            (*_to_centimetres(ball.x, ball.y), min(ball.age, UNSEEN)),
            snapshots.players,
            scene.memory.possession.side is OURS,
            "stopped by an error" if error else self._doing(),
            _action_text(action) if action else "",
            _to_centimetres(float(target.x), float(target.y)) if isinstance(target, Vec) else (),
            chosen,
            rivals,
            tuple(self._deciding),
            tuple(self._helping),
            quoted,
            rule,
            found_score,
            snapshots.snapshot,
            snapshots.changes,
        )

    def _watch(self, slot: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def watched(scene: Scene, *others: Any, **named: Any) -> Any:
            answer = function(scene, *others, **named)
            if scene is self._scene:  # And not one that a search has imagined.
                self._answers[slot] = answer
            return answer

        return watched

    def _watch_run(self, slot: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def watched(me: Any, target: Any, *others: Any, **named: Any) -> Any:
            self._answers["run"] = target
            return function(me, target, *others, **named)

        return watched

    def _watch_finder(self, slot: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def watched(scene: Scene, *others: Any, **named: Any) -> Any:
            answer = function(scene, *others, **named)
            if scene is self._scene and isinstance(answer, list):
                self._answers[slot] = answer[:]
                self._answers["policy"] = deciding_frame(sys._getframe(1), self._entry)
            return answer

        return watched

    def _watch_policy(self, slot: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def watched(scene: Scene, *others: Any, **named: Any) -> Any:
            if scene is not self._scene or self._entry:  # One policy is asking another.
                return function(scene, *others, **named)
            self._entry, self._answers["policy"] = sys._getframe(), None
            try:
                self._answers["chosen"] = answer = function(scene, *others, **named)
            finally:
                self._entry = None
            return answer

        return watched

    def _options(self) -> tuple[Option | None, tuple[Option, ...], str, float | None]:
        """Return the choice, its rivals, the rule that chose, and the finder's score for it."""
        answers, memory = self._answers, self._scene.memory
        chosen = memory.choice if memory.choice_age == 0 else answers.get("chosen")
        chosen = chosen if isinstance(chosen, Choice) else None
        found = [one for slot in FINDERS for one in answers.get(slot, ()) if type(one) is Choice]
        same = [one for one in found if one[1:4] == chosen[1:4]] if chosen else []
        rivals = _best_rivals(one for one in found if not chosen or one[1:3] != chosen[1:3])
        policy = answers.pop("policy", None)
        return (
            _option(chosen) if chosen else None,
            tuple(map(_option, rivals)),
            quote_rule(policy) if policy else "",
            _option(same[0]).score if same else None,
        )

    def _doing(self) -> str:
        scene, answers = self._scene, self._answers
        memory, mode = scene.memory, scene.mode.what
        if mode in LINE_UPS:
            return "lining up"
        if "chosen" not in answers and (slot := next(filter(answers.get, REASONS), None)):
            role = memory.role if slot == "marking_spot" else None
            return f"{REASONS[slot]} {role.mark}" if role else REASONS[slot]
        if scene.me.can_kick:
            if mode is not Mode.PLAY_ON:
                return "taking the penalty" if mode in SHOOT_OUT else "taking the restart"
            is_setting_up = memory.set_up_touches and answers.get("chosen")
            return "setting the ball up for a kick" if is_setting_up else "on the ball"
        if not answers and (scene.ball.doubted or scene.ball.age > 3):
            return "looking for the ball"
        if mode is not Mode.PLAY_ON and mode is not Mode.PENALTY_TAKEN:
            return "waiting for the restart"
        if scene.me.goalie:
            return "keeping goal"
        return "making a run" if memory.run else "holding a position"


class Traced:
    """Any team, asked to explain each command. `thoughts` has them by shirt number."""

    def __init__(self, team: Team) -> None:
        self.team, self.name = team, team.name
        self.thoughts: dict[int, list[Thought]] = {}

    def prepare(self) -> None:
        self.team.prepare()

    def start(self, rules: Rules) -> dict[int, int]:
        self.thoughts = {}
        return self.team.start(rules)

    def think_ahead(self, percepts: Sequence[Percept | None]) -> None:
        """Let the team start on these percepts, if it plays in a process of its own."""
        think_ahead(self.team, _asking_why(percepts))

    def step(self, percepts: Sequence[Percept | None]) -> Sequence[Command | None]:
        commands = [*self.team.step(_asking_why(percepts))]
        for number, command in enumerate(commands, start=1):
            if command and command.thought:
                self.thoughts.setdefault(number, []).append(command.thought)
                if command.thought.error:  # The command only carried the thought.
                    commands[number - 1] = None
        return commands

    def close(self) -> None:
        self.team.close()


def _asking_why(percepts: Sequence[Percept | None]) -> Sequence[Percept | None]:
    for percept in filter(None, percepts):
        percept.explain = True
    return percepts


def _best_rivals(found: Iterable[Choice]) -> list[Choice]:
    """Return the best of each kind of play, and the next best in any places that are left."""
    ranked = sorted(found, key=_score, reverse=True)
    leaders = {choice.play: choice for choice in reversed(ranked)}
    shown = sorted(leaders.values(), key=_score, reverse=True)
    shown += [choice for choice in ranked[:MOST_RIVALS] if choice is not leaders[choice.play]]
    return sorted(shown[:MOST_RIVALS], key=_score, reverse=True)


def _to_centimetres(x: float, y: float) -> tuple[float, float]:
    """`round(x, 2)` would take three times as long."""
    return (100 * x + 0.5) // 1 / 100, (100 * y + 0.5) // 1 / 100


def _option(choice: Choice) -> Option:
    x, y, score, odds = map(float, (*choice.target, choice.score, choice.odds))
    rounded = round(x, 1), round(y, 1), round(score, 3), round(odds, 2)
    return Option(str(choice.play), *rounded, int(choice.receiver))


def _action_text(action: Any) -> str:
    if type(action) is Dash:  # The commonest come first.
        return f"Dash({action.power:z.0f}, {action.direction:z.0f})"
    if type(action) is Turn:
        return f"Turn({action.moment:z.0f})"
    if type(action) is LegDash:
        return f"LegDash({_action_text(action.left)}, {_action_text(action.right)})"
    if not dataclasses.is_dataclass(action):
        return f"{action:z.0f}" if isinstance(action, float) else str(action)
    values = (getattr(action, field.name) for field in dataclasses.fields(action))
    return f"{type(action).__name__}({', '.join(map(_action_text, values))})"
