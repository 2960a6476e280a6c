"""Reads a game log in rcssserver 19's JSON: one array, whose items are the records."""

import json
import math
import re
from collections.abc import Iterator
from itertools import chain
from operator import itemgetter
from typing import Any

import numpy as np

from soccer2d.logs.assembly import BATCH, COUNTERS, MALFORMED, ROWS, Assembly
from soccer2d.logs.files import LogFile
from soccer2d.logs.recording import Recording, Score
from soccer2d.model.calls import Call
from soccer2d.model.geometry import Mover
from soccer2d.model.state import NOBODY
from soccer2d.protocol.hear import parse_call
from soccer2d.protocol.params import parse_rules

BETWEEN = re.compile(r"[\s,\[]*")
KEYS = {name: name for name in ("x", "y", "vx", "vy", "body", "neck", "stamina", "effort")}
KEYS |= {"recovery": "recovery", "capacity": "capacity", "status": "state", "type_id": "type"}
KEYS |= {"view_width": "vw"}
KEYS |= zip(
    COUNTERS[:-1],
    (
        *("kick", "dash", "turn", "catch", "move", "turn_neck"),
        *("change_view", "say", "tackle", "pointto", "attentionto"),
    ),
    strict=True,
)
OPTIONAL = {"point_x": ("px", math.nan), "point_y": ("py", math.nan)}
OPTIONAL |= {"focus_changes": ("change_focus", 0)}
OPTIONAL |= {"focus_distance": ("fdist", 0), "focus_direction": ("fdir", 0)}
JSON_ROWS = {(shirt[0], int(shirt[2:])): row for shirt, row in ROWS.items()}

Show = tuple[int, dict[str, Any], Call, Score]  # Where it starts in the text, and the match then.


def read_json_log(log: LogFile) -> Recording:
    text, assembly, rules, shows = log.text.read(), Assembly(), list[str](), list[Show]()
    start = 0
    try:
        for start, record in _records(text):
            match record:
                case None:
                    assembly.recording.cut = True
                case {"show": show}:
                    shows.append((start, show, assembly.mode, assembly.score))
                case {"playmode": change}:
                    assembly.mode = parse_call(change["mode"])
                case {"team": teams}:
                    _set_teams(assembly, teams["l"], teams["r"])
                case {"msg": message}:
                    assembly.read_message(message["message"])
                case {"server_param": _} | {"player_param": _} | {"player_type": _}:
                    rules.append(_as_message(record))
                    parse_rules(rules[-1:])
            if len(shows) == BATCH:
                _flush(shows, assembly)
        _flush(shows, assembly)
    except json.JSONDecodeError as error:
        raise log.damaged(error.lineno) from None
    except MALFORMED:
        start = next((show[0] for show in shows if not _is_sound(show)), start)
        raise log.damaged(text.count("\n", 0, start) + 1) from None
    assembly.recording.rules = parse_rules(rules)
    return assembly.recording


def _records(text: str) -> Iterator[tuple[int, Any]]:
    """One at a time, since the whole array would take 20 times the memory. None marks a cut."""
    decoder, end = json.JSONDecoder(), 0
    while (between := BETWEEN.match(text, end)) and not text.startswith("]", between.end()):
        try:
            record, end = decoder.raw_decode(text, between.end())
        except json.JSONDecodeError as error:
            if "\n" in text[error.pos :].strip():
                raise
            yield between.end(), None
            return
        yield between.end(), record


def _set_teams(assembly: Assembly, *teams: dict[str, Any]) -> None:
    left, right = (str(team["name"] or "null") for team in teams)
    keys = ("score", "pen_score", "pen_miss")
    pairs = ((int(teams[0].get(key, 0)), int(teams[1].get(key, 0))) for key in keys)
    assembly.set_teams(left, right, Score(*pairs))


def _as_message(record: dict[str, dict[str, Any]]) -> str:
    """The parameters in the bracketed form that players get."""
    [(name, values)] = record.items()
    pairs = (f"({key} {float(v)})" for key, v in values.items() if isinstance(v, int | float))
    return f"({name} {''.join(pairs)})"


def _is_sound(show: Show) -> bool:
    try:
        _flush([show], Assembly())
    except MALFORMED:
        return False
    return True


def _flush(shows: list[Show], assembly: Assembly) -> None:
    heads, players, slots = [], [], []
    for k, (_, show, mode, score) in enumerate(shows):
        ball = Mover(*(float(show["ball"][key]) for key in ("x", "y", "vx", "vy")))
        heads.append((int(show["time"]), mode, score, ball))
        slots += [len(ROWS) * k + JSON_ROWS[p["side"], p["unum"]] for p in show["players"]]
        players += show["players"]
    numbers = np.fromiter(chain.from_iterable(map(itemgetter(*KEYS.values()), players)), float)
    columns: dict[str, Any] = dict(zip(KEYS, numbers.reshape(-1, len(KEYS)).T, strict=True))
    for name, (key, default) in OPTIONAL.items():
        columns[name] = [player.get(key, default) for player in players]
    columns["attention"] = [JSON_ROWS.get((p.get("fside"), p.get("fnum")), NOBODY) for p in players]
    assembly.add_frames(heads, slots, columns)
    shows.clear()
