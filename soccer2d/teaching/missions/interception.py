"""The mission of lab 05: win the race for a rolling ball, and be ready to go forward with it."""

from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from soccer2d.learn.tasks import BACK, STRIKER, Attempt, Task, quiet_drill
from soccer2d.logs.recording import Frame
from soccer2d.match.drill import play_stops
from soccer2d.model.commands import Action, Kick
from soccer2d.model.geometry import Vec, bearing, clamp, distance, polar, wrap
from soccer2d.model.motion import kickable_radius, roll_distance, top_speed
from soccer2d.model.pitch import TEAM_SIZE, THEIR_GOAL, on_pitch
from soccer2d.model.rules import PlayerType, ServerParams
from soccer2d.model.state import Status, has_done
from soccer2d.model.team import Team
from soccer2d.skills.run.curved import curve_to
from soccer2d.skills.run.stamina import sprint_dashes, sprint_power
from soccer2d.skills.run.steering import face
from soccer2d.teaching.mission import Levels, Mission
from soccer2d.team.basics import BASICS
from soccer2d.team.open_play import go_to
from soccer2d.team.playbook import Playbook
from soccer2d.world.intercept_table import turn_cycles
from soccer2d.world.scene import Scene

if TYPE_CHECKING:
    from soccer2d.sim.game import Game

SERVER = ServerParams()
US, THEM = STRIKER - 1, TEAM_SIZE + BACK - 1  # The rows of the two runners.
PASSES = 0.75  # The share of starts in which the ball is a pass that goes beside our runner.
TIRED = 0.15  # The share of starts in which our runner is tired.
LOW_STAMINA = 2700.0  # What a tired runner starts with.
LEAST_STAMINA = 2600.0  # What must always be left. `sprint_power` keeps to this.
SHORTEST, LONGEST = 3, 9  # Cycles that a perfect runner needs.
LEADS = (3, 6)  # Cycles: the least and the most that a perfect opponent needs beyond that.
HORIZON = 20  # Cycles.
LOST = 5.0  # Cycles: the cost of a lost ball, and the most that any start can cost.
DEGREES_A_CYCLE = 90.0  # What it costs to face away from their goal.
SURE_REACH = 0.3  # Metres inside the kickable radius at which a perfect runner meets the ball.


class Roll(NamedTuple):
    """A ball's place, and its first step."""

    start: Vec
    step: Vec

    def after(self, cycles: int) -> Vec:
        """Return where the ball is after that many cycles, without noise."""
        return self.start + self.step * roll_distance(1.0, cycles, SERVER.ball_decay)


def earliest(runner: Vec, roll: Roll, kind: PlayerType, stamina: float) -> int:
    """Return the cycles to the ball for a perfect runner, who starts at rest and needs no turn."""
    speed, radius = top_speed(kind, SERVER), kickable_radius(kind, SERVER) - SURE_REACH
    for cycles in range(1, HORIZON):
        run = speed * (cycles - roll_distance(kind.player_decay, cycles, kind.player_decay))
        power = (stamina - LEAST_STAMINA) / cycles + kind.stamina_inc_max
        if distance(runner, roll.after(cycles)) <= radius + run * min(1.0, power / 100):
            return cycles
    return HORIZON


def race(team: Playbook | Team, seed: int) -> Attempt:
    """Return the cycles by which our runner is later than a perfect one, ready to go forward."""
    # Imported late: a player's process loads the missions, but must not load the simulator.
    from soccer2d.sim.player_types import draw_type

    rng = np.random.default_rng(seed)
    kind, runner = draw_type(0, SERVER, rng), Vec(rng.uniform(-15, 15), rng.uniform(-5, 5))
    stamina = LOW_STAMINA if rng.random() < TIRED else SERVER.stamina_max
    draw_roll, perfect = _pass if rng.random() < PASSES else _loose_ball, HORIZON
    while not SHORTEST <= perfect <= LONGEST:
        roll = draw_roll(rng, runner)
        perfect = earliest(runner, roll, kind, stamina)
    rival, neck = _rival(rng, roll, perfect, kind), rng.uniform(-110, 110)

    def prepare(game: "Game") -> None:
        if game.moment.cycle == 0:
            game.players[US].stamina, game.players[US].neck = stamina, clamp(neck, -90.0, 90.0)

    result = quiet_drill(
        team,
        {STRIKER: (*runner, wrap(bearing(runner, roll.start) - neck))},
        roll.start,
        {BACK: (*rival, bearing(rival, roll.start))},
        against=RUNNERS,
        ball_velocity=roll.step,
        until=lambda frame: _kicked(frame, US) or _kicked(frame, THEM) or play_stops(frame),
        cycles=perfect + 1 + int(LOST),
        seed=seed,
        full_state=False,
        kind=kind,
        trainer=prepare,
    )
    assert result.recording
    end = (frames := result.recording.frames)[-1]
    is_worn_out = any(frame.players["stamina"][US] < LEAST_STAMINA for frame in frames)
    if not _kicked(end, US) or _kicked(end, THEM) or is_worn_out:
        return Attempt(LOST, result)
    player = end.players[US]
    askew = abs(wrap(bearing(player.position, THEIR_GOAL) - player.body))
    return Attempt(min(LOST, result.cycles - 1 - perfect + askew / DEGREES_A_CYCLE), result)


def _pass(rng: np.random.Generator, runner: Vec) -> Roll:
    start = runner + polar(rng.uniform(7, 16), rng.uniform(-180, 180))
    beside = polar(rng.uniform(1, 3.5), bearing(start, runner) + rng.choice([-90, 90]))
    return Roll(start, polar(rng.uniform(1.9, 2.8), bearing(start, runner + beside)))


def _loose_ball(rng: np.random.Generator, runner: Vec) -> Roll:
    start = runner + polar(rng.uniform(2, 8), rng.uniform(-180, 180))
    return Roll(start, polar(rng.uniform(0.3, 1.6), rng.uniform(-180, 180)))


def _rival(rng: np.random.Generator, roll: Roll, perfect: int, kind: PlayerType) -> Vec:
    """Return a place from which an opponent comes a little too late, unless we lose time."""
    while True:
        cycles = perfect + int(rng.integers(*LEADS, endpoint=True))
        place = roll.after(cycles) + polar(cycles * top_speed(kind, SERVER), rng.uniform(0, 360))
        if on_pitch(place, 0.0) and earliest(place, roll, kind, SERVER.stamina_max) >= cycles:
            return place


def _kicked(frame: Frame, row: int) -> bool:
    return has_done(frame.players[row].status, Status.KICK)


def touch(scene: Scene, book: Playbook) -> Action:
    """Return a soft kick, which ends the race."""
    return Kick(10.0, 0.0)


def first_meeting(scene: Scene) -> Vec:
    """Return the first place at which the player can meet the ball, whoever else is near."""
    return scene.ball_after(scene.race.mine)


RUNNERS = replace(
    BASICS,
    name="runners",
    choose_types=None,
    try_tackle=None,
    on_ball=touch,
    meeting_point=first_meeting,
)

MISSION = Mission(
    lab=5,
    functions=("my_chase",),
    goal="Get to a rolling ball before the opponent does, and be ready to go forward with it.",
    task=Task("cycles lost in a race", -1, race),
    starts=1400,
    levels=Levels(bronze=2.5, silver=1.38, gold=1.09),
    teammates=replace(RUNNERS, run=curve_to),
    played=("run_distance", "turns_for", "can_reach", "first_reach"),
    tools=(face, go_to, sprint_dashes, sprint_power, turn_cycles),
    is_light=True,
)
