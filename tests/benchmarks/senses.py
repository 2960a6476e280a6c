"""Do our sensors give what the real ones did? `python tests/benchmarks/senses.py FOLDER`

FOLDER holds match.rcg.gz and the traffic of some players, such as l7.txt.gz. For each logged
frame, the simulator's `see` and `sense_body` are compared with the recorded ones, object by
object. A log rounds the state, so an object that differs is tried again in states that round
to the same frame. The last line is JSON: the shares that agree at once, and within rounding.
"""

import json
import math
import sys
from collections import Counter

import numpy as np
from retrace import load, retrace, set_state
from wire import player_files, read_traffic

from soccer2d.model.calls import Mode
from soccer2d.model.geometry import length
from soccer2d.model.percepts import Seen, Thing
from soccer2d.model.state import index_of
from soccer2d.model.table import snapshot
from soccer2d.sim.simulator import Simulator

RETRIES = 200
CRAWL = 0.003  # Metres a cycle. A log's four decimals blur a slower velocity by over a degree.
ROUNDING = {"x": 5e-5, "y": 5e-5, "vx": 5e-5, "vy": 5e-5, "body": 5e-4, "neck": 5e-4}
ANGLES = ("direction", "body", "face", "speed_direction")
NOT_COMPARED = ("arm",)  # Its noise is random.


class Clear:
    """Luck under which every object within 40 m gets its long form."""

    def random(self, out):
        out.fill(1 - 1e-9)


def differs(name, real, ours):
    if name in NOT_COMPARED or math.isnan(real):
        return False
    gap = abs((real - ours + 180) % 360 - 180) if name in ANGLES else abs(real - ours)
    return not gap <= 1e-5 * max(1.0, abs(real))  # Six significant digits.


def same_object(real, ours):
    unread = () if real.number != -1 else ("number", "goal")  # As in the short form.
    names = (name for name in Seen.__slots__ if name not in unread)
    return not any(differs(name, getattr(real, name), getattr(ours, name)) for name in names)


def mismatches(simulator, step, index, percept, jitter=None):
    """Which of the recorded readings our sensors do not give, from this frame."""
    game, real_body = simulator.game, snapshot(percept.body)
    game.player_table[:] = step.players
    set_state(game, step.actual)
    game.player_table["status"] = step.actual.players["status"]
    game.player_table["since_see"] = -3
    game.players[index].since_see = 3
    for name, size in ROUNDING.items() if jitter else ():
        for rows in (game.player_table, game.ball_table):
            if name in rows.dtype.names:
                rows[name] += jitter.uniform(-size, size, len(rows))
    ours = simulator.senses.percepts([], [], {})[index]
    wrong = {
        ("sense_body", name)
        for name in real_body.__slots__
        if differs(name, getattr(real_body, name), getattr(ours.body, name))
    }
    if jitter and length(step.actual.players[index].velocity) < CRAWL:
        wrong.discard(("sense_body", "speed_direction"))
    if percept.sight is not None:
        real_objects, our_objects = (list(map(snapshot, p.sight)) for p in (percept, ours))
        if len(real_objects) != len(our_objects):
            wrong.add(("see", "count"))
        for k, real in enumerate(real_objects):
            near = (o for o in our_objects if o.thing == real.thing)
            if not any(same_object(real, candidate) for candidate in near):
                wrong.add(("see", k, Thing(real.thing).name))
    return wrong


def measure(folder):
    recording, jitter, tally = load(folder), np.random.default_rng(0), Counter()
    steps = {step.actual.moment: step for step in retrace(recording)}
    simulator = Simulator(recording.rules, Clear())
    for path in player_files(folder):
        inbox, turns = read_traffic(path)
        index = index_of(inbox.side, inbox.number)
        for moment, percept, _ in turns:
            step = steps.get(moment)
            if not step or step.actual.mode.what is Mode.TIME_OVER:
                continue
            wrong = first = mismatches(simulator, step, index, percept)
            for _ in range(RETRIES):
                if wrong:
                    wrong = wrong & mismatches(simulator, step, index, percept, jitter)
            for message, sent in (("sense_body", True), ("see", percept.sight is not None)):
                tally[message, "messages"] += sent
                tally[message, "exact"] += sent and not any(w[0] == message for w in first)
                tally[message, "within_rounding"] += sent and not any(
                    w[0] == message for w in wrong
                )
            if wrong:
                print(path.name, *moment, sorted(wrong, key=str))
    return {
        message: {
            "messages": (count := tally[message, "messages"]),
            **{key: round(tally[message, key] / count, 5) for key in ("exact", "within_rounding")},
        }
        for message in ("see", "sense_body")
    }


if __name__ == "__main__":
    if len(sys.argv) != 2:
        raise SystemExit(__doc__)
    print(json.dumps(measure(sys.argv[1])))
