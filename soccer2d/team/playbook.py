"""The playbook: the functions (slots) and weights that make one team differ from another."""

import math
import pickle
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, cast

from soccer2d import Soccer2dError
from soccer2d.model.choices import Choice, Role, Weights
from soccer2d.model.commands import Action, Catch, Dash, Kick, LegDash, Tackle, Turn, ViewWidth
from soccer2d.model.geometry import Vec
from soccer2d.model.rules import Rules
from soccer2d.tactics.formations.formation import Places
from soccer2d.tactics.keyframes import Pose
from soccer2d.tactics.policies.repertoire import FindChoices, FindPasses, Repertoire
from soccer2d.team.pickling import pickle_with_code
from soccer2d.team.rebind import Rebinding, Replacements
from soccer2d.world.beliefs import Ball, Me
from soccer2d.world.intercept_table import InterceptTable
from soccer2d.world.localisation import Localiser
from soccer2d.world.memory import Possession
from soccer2d.world.messages import Report
from soccer2d.world.scene import Scene
from soccer2d.world.sightings import Tracker
from soccer2d.world.tips import Tip


@dataclass(frozen=True)
class Playbook:
    """Change a slot with `dataclasses.replace`, and a helper of any slot with `using`.

    A slot that is None is something that the team does not do. Each comment says what the slot is
    given and what it returns. A `scene` is all that one player believes, with the team's weights
    as `scene.weights`, and every place is a `Vec` in metres.
    """

    name: str
    weights: Weights
    # (rules) -> the player type for each shirt number. This is the coach.
    choose_types: Callable[[Rules], dict[int, int]] | None

    # ---- Perception ----
    # (shirt number) -> that player's function (guess, landmarks) -> position, asked at each look.
    # Without this slot, the compiled least-squares fit does the job.
    localiser: Callable[[int], Localiser] | None
    # (scene, sightings) -> nothing. It updates `scene.ball` and `scene.players` in each cycle.
    # Without this slot, the compiled Kalman filters do the job.
    track: Tracker | None
    # (players, me, ball, the ball's decay) -> the `Race`. It also sets each player's `reach`.
    intercept_table: InterceptTable
    # (scene, the last answer) -> which team has the ball now.
    judge_possession: Callable[[Scene, Possession], Possession]
    # (scene, the body's action) -> a view width and a neck turn in degrees; None changes nothing.
    look: Callable[[Scene, Action | None], tuple[ViewWidth | None, float | None]]
    # (scene, the pass that I kick now) -> what to say, and the shirt number to listen to.
    talk: Callable[[Scene, Choice | None], tuple[str | None, int]]
    # (a teammate's words) -> what they mean, or None if they are not a message of ours.
    listen: Callable[[str], Report | Tip | None]

    # ---- Running ----
    # (me, target, weights) -> the next step toward the target, at full power.
    run: Callable[[Me, Vec, Weights], Turn | Dash | LegDash]
    # (scene) -> the most dash power to use, from 0 to 100, when nothing is urgent.
    cruise_power: Callable[[Scene], float]
    # (scene) -> the place to face while waiting. Without this slot, a player faces the ball.
    body_shape: Callable[[Scene], Vec] | None

    # ---- Positioning ----
    # (ball, shirt number) -> that player's home when the ball is there.
    formation: Places
    # The eleven places before a kick-off, in order of shirt number.
    kick_off_places: Sequence[Vec]
    # (scene, formation) -> whose home I take, or whom I mark. It is asked in every fifth cycle.
    choose_role: Callable[[Scene, Places], Role] | None
    # (scene, the place of the opponent whom I mark) -> where to stand.
    marking_spot: Callable[[Scene, Vec], Vec]
    # (scene, my home) -> where to run, or None to stay at home. It is asked in every fifth cycle
    # while we have the ball.
    make_run: Callable[[Scene, Vec], Vec | None] | None
    # (scene) -> my part in this restart: a place, a Turn or a Dash. None if I have no part.
    routine: Callable[[Scene], Pose | None] | None

    # ---- Winning the ball ----
    # (scene) -> whether I am the one who goes for the ball. If so, the next three are asked.
    should_chase: Callable[[Scene], bool]
    # (scene) -> in a duel with the holder, a Tackle or where to go. Otherwise None.
    press: Callable[[Scene], Tackle | Vec | None] | None
    # (scene) -> where to meet the ball, or None if an opponent will get it first.
    meeting_point: Callable[[Scene], Vec | None]
    # (scene) -> where to go when an opponent has the ball.
    block: Callable[[Scene], Vec]
    # (scene, the least odds, from 0 to 1) -> a Tackle, or None if its odds are lower than that.
    try_tackle: Callable[[Scene, float], Tackle | None] | None

    # ---- With the ball ----
    # (scene, playbook) -> the Choice to carry out, or None to shield the ball.
    choose_play: Callable[[Scene, Repertoire], Choice | None]
    # (scene, weights) -> the possible shots, as a list of Choices.
    find_shots: FindChoices
    # (scene, weights, whether there is time for only one touch) -> the possible passes.
    find_passes: FindPasses
    # (scene, weights) -> the possible dribbles.
    find_dribbles: FindChoices
    # (scene, weights) -> the possible clearances.
    find_clearances: FindChoices
    # (me, ball, target) -> the Kick for a shot at the target.
    kick_at: Callable[[Me, Ball, Vec], Kick]
    # (me, ball, direction in degrees, speed in metres a cycle) -> the Kick for any other play.
    launch: Callable[[Me, Ball, float, float], Kick]

    # ---- In goal ----
    # (scene) -> where the keeper waits.
    guard_point: Callable[[Scene], Vec]
    # (scene) -> the place that the keeper faces there. Without this slot, it is the ball.
    stance: Callable[[Scene], Vec] | None
    # (scene) -> where to meet the ball, or None to go on waiting.
    save_point: Callable[[Scene], Vec | None]
    # (scene) -> the next step against a shot. Without this slot, it is a run to the save point.
    dive: Callable[[Scene], Action] | None
    # (scene) -> a Catch, or None if it is not allowed or would fail.
    try_catch: Callable[[Scene], Catch | None]

    # ---- Whole decisions. Without one of these slots, the slots above make that decision. ----
    # (scene, playbook) -> an outfield player's action, in every cycle of open play.
    play_outfield: Callable[[Scene, "Playbook"], Action] | None = None
    # (scene, playbook) -> the action of the player who is going for a loose ball.
    go_for_ball: Callable[[Scene, "Playbook"], Action] | None = None
    # (scene, playbook) -> the action of a player who can kick the ball.
    on_ball: Callable[[Scene, "Playbook"], Action] | None = None
    # (scene, playbook) -> a Choice that is carried out, or None to ask `choose_play`.
    plan: Callable[[Scene, "Playbook"], Choice | None] | None = None
    # (scene, playbook) -> the Choice with which a restart is taken, or None to wait.
    choose_restart: Callable[[Scene, "Playbook"], Choice | None] | None = None
    # (scene, playbook) -> the keeper's action, in every cycle of open play.
    keep_goal: Callable[[Scene, "Playbook"], Action] | None = None

    # (me, target, the most power to use) -> the next step when that power is below 100. Without
    # this slot, `run`'s step is made weaker, and below 80 a curve gives way to a turn and a dash.
    jog: Callable[[Me, Vec, float], Turn | Dash | LegDash] | None = None

    # (scene, formation) -> the formation to play by now, for example by the score and the time.
    adapt_formation: Callable[[Scene, Places], Places] | None = None
    # Whether the players also mark and make runs at a restart, or only go to their homes.
    moves_at_restarts: bool = False

    # The metres from the ball beyond which a player may repeat the last step for a few cycles. It
    # saves time, but the slots for the race, running and positioning are then asked less often.
    holds_course_beyond: float = math.inf
    # Whether the players ask for rcssserver 19's Gaussian sight. Distances are then noisy in place
    # of rounded, and the speeds of the ball and the players are seen almost exactly.
    gaussian_see: bool = False

    def using(self, replacements: Replacements) -> "Playbook":
        """Return a playbook in which each library function gives way to its replacement.

        This reaches helpers deep inside a slot, and no other playbook notices. It is an error if
        no slot calls one of the functions.
        """
        rebinding = Rebinding([self], replacements, everywhere=True)
        for helper in rebinding.unreached:
            name = getattr(helper, "__name__", helper)
            raise Soccer2dError(f"No slot of {self.name} calls `{name}`, so it cannot be replaced.")
        return cast(Playbook, rebinding.rebound(self))

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle a lambda, or a notebook's function, as its code: another process lacks it."""
        return _unpickled, (pickle_with_code(vars(self)),)


def _unpickled(slots: bytes) -> Playbook:
    return Playbook(**pickle.loads(slots))
