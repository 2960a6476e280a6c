"""Reads a recorded player's traffic: one datagram a line, `<` from the server and `>` to it."""

import gzip
import re
from pathlib import Path
from typing import NamedTuple

from soccer2d.logs.recording import Moment
from soccer2d.model.commands import Command
from soccer2d.model.percepts import Percept
from soccer2d.protocol.commands import parse_commands
from soccer2d.protocol.inbox import Inbox

PLAYER_FILE = re.compile(r"[lr]\d+\.txt(\.gz)?")


class Turn(NamedTuple):
    """What a player was told in one cycle, and what he answered."""

    moment: Moment
    percept: Percept
    command: Command


def player_files(folder):
    files = sorted(path for path in Path(folder).iterdir() if PLAYER_FILE.fullmatch(path.name))
    if not files:
        raise SystemExit(f"{folder} holds no player's traffic, such as l7.txt.gz.")
    return files


def read_traffic(path):
    """The player's inbox after his last message, and his turns."""
    opener = gzip.open if path.suffix == ".gz" else open
    with opener(path, "rt", encoding="ascii") as file:
        lines = [(line[0], line[2:].strip("\0\r\n")) for line in file if line.strip()]
    inbox = Inbox(lines[0][1].split()[1], lines[1][1])
    turns = []

    def close_cycle():
        if percept := inbox.take():
            last = turns[-1].moment if turns else Moment(-1, 0)
            repeats = last.stopped + 1 if last.cycle == percept.cycle else 0
            turns.append(Turn(Moment(percept.cycle, repeats), percept, Command()))

    for way, text in lines[2:]:
        if way == ">" or text.startswith("(sense_body"):
            close_cycle()
        if way == "<":
            inbox.read(text)
        elif turns:
            _merge(turns[-1].command, parse_commands(text, inbox.side))
    close_cycle()
    return inbox, turns


def _merge(command, parts):
    """The first of each kind of command is the one that counts."""
    for part in parts:
        if isinstance(part, Command):
            for field in Command.__slots__:
                if getattr(command, field) is None:
                    setattr(command, field, getattr(part, field))
