"""Takes a moment out of a match: as a scene for your code, a drill's start, or a clip.

>>> from soccer2d import REFERENCE, drill
>>> result = drill(REFERENCE, players={9: (30, 5)}, ball=(35, 0), cycles=3)
>>> scene = scene_at(result, player=9, cycle=0)
>>> scene.ball.position
Vec(x=35.0, y=0.0)
"""

import copy
import dataclasses
import logging
import re
from pathlib import Path

from soccer2d import Soccer2dError
from soccer2d.files import write_keeping_earlier
from soccer2d.logs.assembly import MALFORMED
from soccer2d.logs.recording import Recording
from soccer2d.logs.trace import read_traced, thoughts_by_frame
from soccer2d.match.logged_start import LoggedStart, logged_start
from soccer2d.match.result import Result
from soccer2d.match.true_scene import true_scene, with_rough_beliefs
from soccer2d.model.calls import Side
from soccer2d.model.commands import Action
from soccer2d.model.pitch import TEAM_SIZE
from soccer2d.model.state import Status, index_of
from soccer2d.model.team import Team
from soccer2d.team.playbook import Playbook
from soccer2d.team.player import decide
from soccer2d.team.snapshots import restore
from soccer2d.team.squad import Squad
from soccer2d.team.stored_values import SlotNote
from soccer2d.team.tracing import is_repeating
from soccer2d.viz import replay
from soccer2d.world.scene import Scene

Match = Result | Recording | Path | str  # A path is a log or its folder. A replay has a name.

SIDES = {"left": Side.LEFT, "right": Side.RIGHT}

log = logging.getLogger(__name__)


def scene_at(match: Match, player: int, cycle: int, side: str = "left", step: int = 0) -> Scene:
    """Return the scene on which the player with that shirt number decided in that cycle.

    With a trace, it is what the player believed and remembered. It is exact if the player could
    kick the ball; otherwise the other players' places are rounded to a centimetre. It never holds
    your code's global variables. Anything else that is missing is named in a warning.

    While the clock is stopped a cycle has several frames, and `step` counts them from 0.
    """
    recording = recording_of(match)
    index = _frame_index(recording, cycle, step)
    row = _row(recording, index, player, side)
    if not (thought := thoughts_by_frame(recording, row)[index]):
        log.warning(
            "There is no trace of this moment, so the scene holds the true state of the pitch and"
            " an empty memory. The player believed something else, and may have decided otherwise."
        )
        return true_scene(recording, index, row)
    if not thought.snapshot:
        log.warning(
            "This trace holds only believed positions, with the other players to half a metre."
            " Velocities and angles are the true ones and the memory is empty, so a decision may"
            " differ. Play the match again for a full trace."
        )
        return with_rough_beliefs(true_scene(recording, index, row), thought)
    thoughts = recording.trace[row]
    count = next(n for n, one in enumerate(thoughts, start=1) if one is thought)
    try:
        scene, lost = restore(thoughts[:count], recording.rules)
    except MALFORMED:
        raise Soccer2dError("The trace is damaged, so it cannot give this scene.") from None
    if lost:
        log.warning(
            "These notes are missing from `scene.memory.notes`, because they are too large or of a"
            " type that a trace cannot store: %s.",
            ", ".join(lost),
        )
    return scene


def start_at(match: Match, cycle: int, side: str = "left", step: int = 0) -> LoggedStart:
    """Return that moment as a start for `drill_from`, or for an environment's `Scenario`.

    The team on that side becomes the drill's own, and attacks to the right. A log holds no
    beliefs, so the players begin with an empty memory and one look all round.
    """
    recording = recording_of(match)
    return logged_start(recording, _frame_index(recording, cycle, step), _side(side))


def decide_again(scene: Scene, team: Team | Playbook) -> Action:
    """Return the action that the team's player takes in that scene. The scene is not changed."""
    book = playbook_of(team, scene.me.number)
    scene = copy.deepcopy(dataclasses.replace(scene, weights=book.weights))
    notes, course = scene.memory.notes, scene.memory.course
    notes |= {key: getattr(book, n.slot) for key, n in notes.items() if isinstance(n, SlotNote)}
    if course and is_repeating(course, scene):
        return course.step
    return decide(scene, book)


def playbook_of(team: Team | Playbook, number: int = TEAM_SIZE) -> Playbook:
    """Return the playbook of the team's player with that shirt, for a function that takes one."""
    if isinstance(team, Playbook):
        return team
    if not isinstance(team, Squad):
        raise Soccer2dError("Give a playbook, or a team such as `my_team()`, with its brackets.")
    return team.playbook(number)


def save_clip(
    match: Match, path: Path | str, start: int | None = None, end: int | None = None
) -> None:
    """Save the cycles from `start` to `end` as a GIF. An earlier file is kept under a number."""
    from soccer2d.viz.clip import as_gif, frames_between  # It loads Pillow and Matplotlib.

    if (path := Path(path)).suffix.lower() != ".gif":
        raise Soccer2dError(f"A clip is a GIF, so its name must end in .gif, and not be {path}.")
    if not path.parent.is_dir():
        raise Soccer2dError(f"The folder {path.parent} does not exist.")
    recording = recording_of(match)
    gif = as_gif(frames_between(recording, start, end), recording.names)
    if earlier := write_keeping_earlier(path, gif):
        log.warning("The earlier %s is now %s.", path, earlier)


def recording_of(match: Match) -> Recording:
    """Return the recording of a result, of a log or its folder, or of a replay in a notebook."""
    if isinstance(match, str) and re.fullmatch(r"replay-[0-9a-f]{6}", match):
        if match not in replay.shown:
            raise Soccer2dError(
                f"Python no longer has {match}. Run the cell that showed the replay again, and"
                " copy the line from the new replay."
            )
        return replay.shown[match]
    if isinstance(match, str | Path):
        return read_traced(Path(match))[1]
    recording = match.recording if isinstance(match, Result) else match
    if not isinstance(recording, Recording) or not recording.frames:
        raise Soccer2dError("Give the result of a drill or a recorded match, or the path of a log.")
    return recording


def _frame_index(recording: Recording, cycle: int, step: int) -> int:
    frames = recording.frames
    indices = [index for index, frame in enumerate(frames) if frame.moment.cycle == cycle]
    if not indices:
        span = f"from cycle {frames[0].moment.cycle} to cycle {recording.last_cycle}"
        raise Soccer2dError(f"This match has no cycle {cycle!r}: it runs {span}.")
    if step not in range(len(indices)):
        raise Soccer2dError(f"Cycle {cycle} has no step {step!r}: its last is {len(indices) - 1}.")
    return indices[int(step)]


def _side(side: str) -> Side:
    if side not in SIDES:
        raise Soccer2dError(f'`side` must be "left" or "right", and not {side!r}.')
    return SIDES[side]


def _row(recording: Recording, index: int, player: int, side: str) -> int:
    players = recording.frames[index].players
    rows = {number: index_of(_side(side), number) for number in range(1, TEAM_SIZE + 1)}
    shirts = [number for number, row in rows.items() if players[row].status & Status.PRESENT]
    if player not in shirts:
        has = f"its players are {', '.join(map(str, shirts))}" if shirts else "it has none"
        raise Soccer2dError(f"The {side} team has no player {player!r} in that cycle: {has}.")
    return rows[player]
