"""Reads a game log in text: ULG4, ULG5 or ULG6. Each line is one record."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from soccer2d.logs.assembly import BATCH, COUNTERS, MALFORMED, ROWS, Assembly
from soccer2d.logs.files import LogFile
from soccer2d.logs.recording import Recording, Score
from soccer2d.model.calls import Call
from soccer2d.model.geometry import Mover
from soccer2d.model.state import NOBODY
from soccer2d.protocol.hear import parse_call
from soccer2d.protocol.params import RULE_MESSAGES, parse_rules

SHOW = re.compile(r"\(show (\d+) \(\(b\) ([^()]*)\)")
PLAYER = re.compile(  # Version 5 lacks the focus point, and librcsc's converter some blanks.
    r"\(\(([lr] \d+)\) (-?\d+) (\w+) ([^(]*)\(v .? ([^)]*)\)(?: \(fp ([^)]*)\))? \(s ([^)]*)\)"
    r"(?: \(f ?([^)]*)\))? \(c ([^)]*)\)\)"
)

Show = tuple[int, str, Call, Score]  # A line's number and text, and how the match stood then.


def read_text_log(log: LogFile) -> Recording:
    assembly, rules, shows = Assembly(), list[str](), list[Show]()
    lines = ((n, line) for n, raw in enumerate(log.text, start=1) if (line := raw.strip()))
    next(lines)  # The header.
    for number, line in lines:
        if line.startswith("(msg "):  # Its text may hold any brackets.
            assembly.read_message(line)
            assembly.recording.cut = not line.endswith('")')
            continue
        whole = line.startswith("(") and line.count("(") == line.count(")")
        assembly.recording.cut = not whole and next(lines, None) is None
        if assembly.recording.cut:
            break
        try:
            if not whole:
                raise ValueError(line)
            if line.startswith("(show "):
                shows.append((number, line, assembly.mode, assembly.score))
            elif line.startswith("(playmode "):
                assembly.mode = parse_call(line.rstrip(")").split()[2])
            elif line.startswith("(team "):
                assembly.set_teams(*parse_team_line(line))
            elif line.startswith(RULE_MESSAGES):
                parse_rules([line])  # Now, while we know which line to blame.
                rules.append(line)
        except MALFORMED:
            raise log.damaged(number) from None
        if len(shows) == BATCH:
            _flush(shows, assembly, log)
    _flush(shows, assembly, log)
    assembly.recording.rules = parse_rules(rules)
    return assembly.recording


def parse_team_line(line: str) -> tuple[str, str, Score]:
    """
    >>> parse_team_line("(team 6000 Time_Santa null 3 0)")[:2]
    ('Time_Santa', 'null')
    """
    _, _, left, right, *words = line.rstrip(")").split()
    goals_l, goals_r, *penalties = map(int, words)
    scored_l, missed_l, scored_r, missed_r = penalties or (0, 0, 0, 0)
    return left, right, Score((goals_l, goals_r), (scored_l, scored_r), (missed_l, missed_r))


def _flush(shows: list[Show], assembly: Assembly, log: LogFile) -> None:
    try:
        _add_shows(shows, assembly)
    except MALFORMED:  # Try them one by one, to name the line.
        for show in shows:
            try:
                _add_shows([show], assembly)
            except MALFORMED:
                raise log.damaged(show[0]) from None
    shows.clear()


def _add_shows(shows: list[Show], assembly: Assembly) -> None:
    heads, players, slots = [], [], []
    for k, (_, line, mode, score) in enumerate(shows):
        head, found = SHOW.match(line), PLAYER.findall(line)
        if not head or len(found) != line.count("((") - 1:
            raise ValueError(line)
        x, y, vx, vy = map(float, head[2].split())
        heads.append((int(head[1]), mode, score, Mover(x, y, vx, vy)))
        slots += [len(ROWS) * k + ROWS[player[0]] for player in found]
        players += found
    assembly.add_frames(heads, slots, _columns(players) if players else {})


def _columns(players: list[tuple[str, ...]]) -> dict[str, Any]:
    _, types, states, motions, widths, foci, staminas, attends, counts = zip(*players, strict=True)
    arms = [text.split()[6:] if text.count(" ") > 6 else (np.nan, np.nan) for text in motions]
    columns: dict[str, Any] = {
        "type_id": [*map(int, types)],
        "status": [int(state, 16) for state in states],
        "view_width": _numbers(widths)[0],
        "attention": [ROWS.get(shirt, NOBODY) for shirt in attends],
    }
    for names, values in (  # Older versions lack the last of the stamina and of the counters.
        (("x", "y", "vx", "vy", "body", "neck"), np.loadtxt(motions, usecols=range(6), ndmin=2).T),
        (("point_x", "point_y"), np.array(arms, float).T),
        (("focus_distance", "focus_direction"), _numbers(foci) if all(foci) else []),
        (("stamina", "effort", "recovery", "capacity"), _numbers(staminas)),
        (COUNTERS, _numbers(counts, int)),
    ):
        columns.update(zip(names, values, strict=False))
    return columns


def _numbers(rows: Sequence[str], kind: type = float) -> NDArray[Any]:
    return np.loadtxt(rows, kind, ndmin=2).T
