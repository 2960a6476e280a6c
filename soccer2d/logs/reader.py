"""Reads the logs that rcssserver 19 writes by default: ULG6 text, gzipped if the name says so."""

import contextlib
import gzip
import math
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, cast

import numpy as np

from soccer2d import Soccer2dError
from soccer2d.logs.recording import Entry, Frame, Moment, Recording, Score, Sender
from soccer2d.model.calls import CLOCK_STOPPED, Call, Mode, Side
from soccer2d.model.geometry import Mover
from soccer2d.model.pitch import TEAM_SIZE
from soccer2d.model.state import NOBODY, PlayerState, index_of
from soccer2d.model.table import Table
from soccer2d.protocol.hear import SIDES, parse_call
from soccer2d.protocol.params import RULE_MESSAGES, parse_rules

TAIL = 10_000  # Bytes: more than two frames.
SHOW = re.compile(r"\(show (\d+) \(\(b\) ([^()]*)\)")
PLAYER = re.compile(
    r"\(\([lr] \d+\) (\d+) (\w+) ([^()]*)\(v . (\d+)\) \(fp ([^()]*)\) \(s ([^()]*)\)"
    r"(?: \(f ([lr]) (\d+)\))? \(c ([^()]*)\)\)"
)
ENTRY = re.compile(r"(\d+),(\d+)\t(?:Recv (\S+)_(\d+|Coach): )?(.*)")


def read_logs(rcg: Path, rcl: Path | None = None) -> Recording:
    """A match from its game log and, if given, its command log."""
    lines = _lines(rcg)
    if next(lines, "") != "ULG6":
        raise Soccer2dError(f"{rcg} is not a game log in rcssserver 19's text format, ULG6.")
    rule_messages, teams, frames = [], dict[Side, str](), list[Frame]()
    mode, score = Call(Mode.BEFORE_KICK_OFF), Score()
    for number, line in enumerate(lines, start=2):
        try:
            if line.startswith("(show "):
                frames.append(_parse_show(line, mode, score, frames[-1] if frames else None))
            elif line.startswith("(playmode "):
                mode = parse_call(line.rstrip(")").split()[2])
            elif line.startswith("(team "):
                teams, score = parse_team_line(line)
            elif line.startswith(RULE_MESSAGES):
                rule_messages.append(line)
        except (ValueError, LookupError, TypeError):
            raise Soccer2dError(f"Line {number} of {rcg} is cut short or damaged.") from None
    recording = Recording(parse_rules(rule_messages), teams, frames)
    if rcl:
        matches = filter(None, map(ENTRY.fullmatch, _lines(rcl)))
        recording.entries = [_parse_entry(match, teams) for match in matches]
    return recording


def read_result(rcg: Path) -> tuple[int, Score] | None:
    """The last cycle and the score, without the frames. None if the match did not finish."""
    finished, result = False, None
    for line in _lines(rcg):
        if line.startswith("(team "):
            result = int(line.split()[1]), parse_team_line(line)[1]
        finished = finished or (line.startswith("(playmode ") and Mode.TIME_OVER in line)
    return result if finished else None


def peek(rcg: Path) -> int:
    """The cycle that a log which is still being written has got to."""
    with contextlib.suppress(FileNotFoundError), rcg.open("rb") as file:
        file.seek(max(0, rcg.stat().st_size - TAIL))
        return max(map(int, re.findall(rb"\(show (\d+) ", file.read())), default=0)
    return 0


def parse_team_line(line: str) -> tuple[dict[Side, str], Score]:
    _, _, left, right, *words = line.rstrip(")").split()
    numbers = [*map(int, words), 0, 0, 0, 0]
    score = Score((numbers[0], numbers[1]), (numbers[2], numbers[4]), (numbers[3], numbers[5]))
    return {Side.LEFT: left, Side.RIGHT: right}, score


def _lines(path: Path) -> Iterator[str]:
    opener = gzip.open if path.suffix == ".gz" else open
    with opener(path, "rt", encoding="utf-8-sig", errors="replace") as file:
        yield from (line.strip() for line in file)


def _parse_show(line: str, mode: Call, score: Score, previous: Frame | None) -> Frame:
    show, rows = SHOW.match(line), [_parse_player(*found) for found in PLAYER.findall(line)]
    if not show or len(rows) != 2 * TEAM_SIZE:
        raise ValueError(line)
    cycle = int(show[1])
    stopped = 0
    if previous and previous.moment.cycle == cycle and mode.what in CLOCK_STOPPED:
        stopped = previous.moment.stopped + 1
    players = cast(Table[PlayerState], np.array(rows, cast(Any, PlayerState).dtype))
    return Frame(Moment(cycle, stopped), mode, score, Mover(*map(float, show[2].split())), players)


def _parse_player(*groups: str) -> tuple[float, ...]:
    type_id, status, motion, view_width, focus, stamina, side, number, counts = groups
    x, y, vx, vy, body, neck, *arm = map(float, motion.split())
    return (
        *(x, y, vx, vy, int(status, 16), int(type_id), body, neck, int(view_width)),
        *map(float, focus.split() + stamina.split()),
        *(arm or (math.nan, math.nan)),
        index_of(SIDES[side], int(number)) if side else NOBODY,
        *map(int, counts.split()),
    )


def _parse_entry(match: re.Match[str], teams: dict[Side, str]) -> Entry:
    cycle, stopped, team, who, text = match.groups()
    sender = None
    if team:
        side = Side.LEFT if team == teams[Side.LEFT] else Side.RIGHT
        sender = Sender(side, None if who == "Coach" else int(who))
    return Entry(Moment(int(cycle), int(stopped)), sender, text)
