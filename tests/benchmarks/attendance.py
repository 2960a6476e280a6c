"""Did a team act in every cycle? `python tests/benchmarks/attendance.py FOLDER`

FOLDER holds a match.rcg and match.rcl. For each team, prints as JSON the share of its
play_on player-cycles in which a body command arrived.
"""

import json
import re
import sys

from retrace import load

from soccer2d.model.calls import Mode
from soccer2d.model.state import Status, number_of, rows_of

BODY_COMMAND = re.compile(r"\((dash|turn|kick|tackle|catch|move) ")


def measure(recording):
    acted = {entry[:2] for entry in recording.entries if BODY_COMMAND.search(entry.message)}
    shares = {}
    for side, name in recording.teams.items():
        due = [
            (frame.moment, (side, number_of(row)))
            for frame in recording.frames
            if frame.mode.what is Mode.PLAY_ON
            for row in rows_of(side)
            if frame.players[row].status & Status.PRESENT
        ]
        shares[name] = round(sum(turn in acted for turn in due) / max(1, len(due)), 5)
    return {"score": recording.frames[-1].score.goals, "acted": shares}


if __name__ == "__main__":
    if len(sys.argv) != 2:
        raise SystemExit(__doc__)
    print(json.dumps(measure(load(sys.argv[1]))))
