"""Keeps the scene of every traced decision, and gives it back afterwards.

A team makes 66,000 decisions in a match, so a whole copy of each scene would be too slow and too
large. A scene is kept in three parts instead:

- The snapshot, in every cycle, holds the numbers that always change. The player and the ball are
  kept to seven digits, and the other players to a centimetre.
- The other parts, such as the play mode and the player's memory, are kept when they change.
- An exact copy of the numbers is added when the player can kick the ball or has a new error.

The lists of names below are part of the trace's format, so a change to one needs a new version.
"""

import binascii
import json
import operator
import struct
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from soccer2d.model.calls import Side
from soccer2d.model.compiled import formula, kernel
from soccer2d.model.pitch import TEAM_SIZE
from soccer2d.model.rules import Rules
from soccer2d.model.table import Table
from soccer2d.model.thought import GRID, UNSEEN, Thought
from soccer2d.team.playbook import Playbook
from soccer2d.team.stored_values import SlotNote, from_stored, to_stored
from soccer2d.world.beliefs import SECTORS, Ball, Me, Track
from soccer2d.world.intercept_table import FORGOTTEN, Race
from soccer2d.world.memory import Possession, Situation
from soccer2d.world.scene import Scene, unknown_players

PLAYERS = 2 * TEAM_SIZE
CENTIMETRES = 100  # in a metre
LARGEST_SHORT = 32767  # that two bytes hold
LARGEST_BYTE = 127
MOST_NOTES = 20  # in `memory.notes`
LONGEST_NOTE = 600  # characters of JSON
LONGEST_NAME = 40  # characters

MOTION = ("x", "y", "vx", "vy")
FRACTIONS = (*MOTION, "body")  # The columns of `scene.players` that a snapshot rounds.
ROUGH = (*FRACTIONS, "age", "body_age", "doubted", "goalie", "down", "reach")
TYPE = ("top_speed", "decay", "inertia_moment", "kickable_radius")
SENSE = ("neck", "view_width", "since_see", "stamina", "effort", "capacity")
ME = (*ROUGH, *TYPE, *SENSE, "number", "can_kick", "kick_rate", "max_kick")
BALL = (*MOTION, "age", "doubted", "last_touch", "called")
MEMORY = ("choice_age", "set_up_touches", "took_restart", "attending")
SCENE = ("mode_age", "penalties", "receiver")
OTHERS = 9  # numbers: those of the race, the possession and the course
COUNT = len(ME + BALL + MEMORY + SCENE) + OTHERS
COUNTERS = ("memory.passes_tried", "memory.passes_completed")
# An older trace lacks these.
OPTIONAL_PARTS = ("missing", "keeper", "lead", "memory.penalty_out_of_turn")
PARTS = (
    *("mode", "kind", "weights", "memory.course", "memory.role", "memory.run"),
    *("memory.block_point", "memory.choice", "memory.passing", "memory.watched_pass"),
    *OPTIONAL_PARTS,
    *COUNTERS,
)

_of_me, _of_ball, _of_memory, _of_scene, _parts_of = (
    operator.attrgetter(*names) for names in (ME, BALL, MEMORY, SCENE, PARTS)
)
_as_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
_SHORT, _EXACT = struct.Struct(f"{COUNT}f"), struct.Struct(f"{COUNT}d")
_UNKNOWN = (object(),) * len(PARTS)


class Snapshots:
    """One player's. Call `take` before each decision, and read the three texts afterwards."""

    def __init__(self, scene: Scene, book: Playbook) -> None:
        self._scene = scene
        self._slots = {id(value): slot for slot, value in vars(book).items() if callable(value)}
        self._rough, self._on_grid = _blank_arrays()
        self._too_long: set[Any] = set()  # The keys of notes that are not tried again.
        self._forget()
        self.players = self.snapshot = ""
        self._changes: dict[str, Any] = {}

    def _forget(self) -> None:
        """Make the next snapshot keep every part, as if all had changed."""
        self._parts: tuple[Any, ...] = _UNKNOWN
        self._counts: tuple[Any, ...] = ()
        self._frozen_notes: dict[str, Any] | None = None
        self._stored_notes: Any = None
        self._types = 0.0

    @property
    def changes(self) -> str:
        """The parts that have changed since the last snapshot, as JSON, or an empty string."""
        return _as_json(self._changes) if self._changes else ""

    def take(self) -> None:
        """Note the scene as it is now."""
        scene, self._changes = self._scene, {}
        try:
            types = _round_off(scene.players, scene.sector_ages, self._rough, self._on_grid)
            self.snapshot = _text(_SHORT.pack(*_numbers_of(scene)) + self._rough.tobytes())
            if types != self._types:
                self._types, self._changes["types"] = types, _text(_columns(scene, TYPE))
            self._compare_parts()
            if scene.memory.notes != self._frozen_notes:
                self._compare_notes()
            if scene.me.can_kick:
                self.make_exact()
        except (TypeError, ValueError, AttributeError, OverflowError, struct.error):
            # A slot has put something strange in the scene. That must not change the match.
            self.snapshot, self._changes = "", {}
            self._forget()
        self.players = self._on_grid.tobytes().hex()

    def make_exact(self) -> None:
        """Add an exact copy of the numbers to this cycle's changes."""
        numbers = _EXACT.pack(*_numbers_of(self._scene))
        self._changes["exact"] = _text(numbers + _columns(self._scene, FRACTIONS))

    def _compare_parts(self) -> None:
        memory, parts = self._scene.memory, _parts_of(self._scene)
        if parts != self._parts:
            for name, new, old in zip(PARTS, parts, self._parts, strict=True):
                if new is not old and new != old:
                    self._changes[name] = to_stored(new)
            self._parts = parts
        counts = (*memory.passes_tried.values(), *memory.passes_completed.values())
        if counts != self._counts:  # A counter stays the same object when it changes.
            self._counts, counters = counts, parts[-len(COUNTERS) :]
            self._changes.update(zip(COUNTERS, map(to_stored, counters), strict=True))

    def _compare_notes(self) -> None:
        notes = self._scene.memory.notes
        is_frozen = _is_frozen((*notes.values(),))  # A list may change and stay the same object.
        self._frozen_notes = notes.copy() if is_frozen else None
        kept: list[Any] = []
        lost: list[str] = []
        for key, value in notes.items():
            if len(kept) < MOST_NOTES and (note := self._stored_note(key, value)):
                kept.append(note)
            elif len(lost) < MOST_NOTES:
                lost.append(ascii(key)[:LONGEST_NAME])
        if (kept, lost) != self._stored_notes:
            self._changes["notes"] = self._stored_notes = kept, lost

    def _stored_note(self, key: Any, value: Any) -> Any:
        """Return the key and the value as stored, or None if they cannot be."""
        if key in self._too_long:
            return None
        try:
            slot = self._slots.get(id(value))
            note = to_stored([key, SlotNote(slot) if slot else value])
        except (TypeError, RecursionError):
            return None
        if len(_as_json(note)) > LONGEST_NOTE:
            self._too_long.add(key)
            return None
        return note


def load_kernel() -> None:
    """Compile or load the kernel now, so that the first traced decision need not wait for it."""
    rough, on_grid = _blank_arrays()
    _round_off(unknown_players(), np.zeros(SECTORS, np.int64), rough, on_grid)


def restore(thoughts: Sequence[Thought], rules: Rules) -> tuple[Scene, list[str]]:
    """Return the scene of the last of one player's thoughts, and the names of its lost notes."""
    latest: dict[str, Any] = {}
    for thought in thoughts:
        latest |= (changes := json.loads(thought.changes or "{}"))
    scene = Scene(Me(), Ball(), unknown_players(), rules, cycle=thoughts[-1].cycle)
    snapshot = binascii.a2b_base64(thoughts[-1].snapshot)
    numbers = _SHORT.unpack_from(snapshot)
    rough = np.frombuffer(snapshot, np.int16, offset=_SHORT.size).astype(float)
    rough[: len(MOTION) * PLAYERS] /= CENTIMETRES
    _fill(scene, ROUGH, rough[:-SECTORS])
    _fill(scene, TYPE, np.frombuffer(binascii.a2b_base64(latest["types"])))
    scene.sector_ages[:] = rough[-SECTORS:]
    if "exact" in changes:
        exact = binascii.a2b_base64(changes["exact"])
        numbers = _EXACT.unpack_from(exact)
        _fill(scene, FRACTIONS, np.frombuffer(exact, offset=_EXACT.size))
    for name in PARTS:
        owner, _, field = name.rpartition(".")
        if name in latest or name not in OPTIONAL_PARTS:
            setattr(scene.memory if owner else scene, field, from_stored(latest[name]))
    _set_numbers(scene, iter(numbers))
    kept, lost = latest["notes"]
    scene.memory.notes = dict(from_stored(kept))
    return scene, [*map(str, lost)]


def _numbers_of(scene: Scene) -> tuple[float, ...]:
    memory = scene.memory
    side, situation, certain = memory.possession
    repeated = memory.course.repeated if memory.course else 0
    named = _of_me(scene.me) + _of_ball(scene.ball) + _of_memory(memory) + _of_scene(scene)
    return (*named, *scene.race, side, situation.value, certain, repeated)


def _set_numbers(scene: Scene, numbers: Iterator[float]) -> None:
    owners = (scene.me, scene.ball, scene.memory, scene)
    for owner, names in zip(owners, (ME, BALL, MEMORY, SCENE), strict=True):
        for name in names:
            setattr(owner, name, type(getattr(owner, name))(next(numbers)))
    *race, side, situation, certain, repeated = map(int, numbers)
    scene.race = Race(*race)
    scene.memory.possession = Possession(Side(side), Situation(situation), bool(certain))
    if scene.memory.course:
        scene.memory.course.repeated = repeated


def _blank_arrays() -> tuple[NDArray[np.int16], NDArray[np.int8]]:
    return np.zeros(len(ROUGH) * PLAYERS + SECTORS, np.int16), np.zeros((PLAYERS, 3), np.int8)


@kernel
def _round_off(
    players: Table[Track],
    sector_ages: NDArray[np.int64],
    rough: NDArray[np.int16],
    on_grid: NDArray[np.int8],
) -> float:
    """Fill `rough` with the columns of ROUGH and the sectors, and `on_grid` for the replay.

    Return a sum that changes whenever a player's type does.
    """
    types = 0.0
    for row in range(PLAYERS):
        one = players[row]
        types += (row + 1) * (one.top_speed + one.decay + one.inertia_moment + one.kickable_radius)
        values = (
            one.x * CENTIMETRES,
            one.y * CENTIMETRES,
            one.vx * CENTIMETRES,
            one.vy * CENTIMETRES,
            one.body,
            float(one.age),
            float(one.body_age),
            1.0 if one.doubted else 0.0,
            1.0 if one.goalie else 0.0,
            float(one.down),
            float(one.reach),
        )
        for column in range(len(values)):
            rough[column * PLAYERS + row] = _whole(values[column], LARGEST_SHORT)
        on_grid[row, 0] = _whole(one.x / GRID, LARGEST_BYTE)
        on_grid[row, 1] = _whole(one.y / GRID, LARGEST_BYTE)
        on_grid[row, 2] = one.age if one.age < FORGOTTEN else UNSEEN
    for sector in range(SECTORS):
        rough[len(rough) - SECTORS + sector] = min(sector_ages[sector], LARGEST_SHORT)
    return types


@formula
def _whole(value: float, largest: int) -> int:
    return round(min(max(value, -largest), largest))


def _text(data: bytes) -> str:
    return binascii.b2a_base64(data, newline=False).decode()


def _is_frozen(value: Any) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True


def _columns(scene: Scene, names: Sequence[str]) -> bytes:
    return b"".join([scene.players[name].tobytes() for name in names])


def _fill(scene: Scene, names: Sequence[str], columns: NDArray[Any]) -> None:
    for name, column in zip(names, columns.reshape(-1, PLAYERS), strict=True):
        scene.players[name] = column
