"""Matches on rcssserver in which `reference` loses datagrams each way, from its first `init` on.

    python tests/benchmarks/loss.py --games 20 \\
        "helios-base/src/start.sh -h {host} -p {port} -P {coach_port}"

The teams swap sides, and game k has the seed + k. A line of JSON gives each match's goals, ours
first, and what the loss did to our players in `play_on`: the share of cycles in which a body
command arrived, and, within 20 m of the ball, the share in which they believed in another play mode
and their mean error about the ball. `wrong_types` counts those who ended wrong about their body.
"""

import argparse
import itertools
import json
import random
import tempfile
from pathlib import Path

import numpy as np
from attendance import measure
from retrace import load

from soccer2d.match import rcssserver
from soccer2d.match.entrants import CommandTeam
from soccer2d.model.calls import Mode, Side
from soccer2d.model.geometry import distance
from soccer2d.model.state import index_of
from soccer2d.protocol.link import Link
from soccer2d.team.named import REFERENCE
from soccer2d.team.squad import Squad

NEAR = 20.0  # m
WORST = 10.0  # m, the most that an error counts


def lose_datagrams(share, seed):
    """From now on, this process loses that share of all that it sends and receives."""
    rng, send, receive = random.Random(seed), Link.send, Link.receive

    def lossy_receive(link, limit=200):
        return (one for one in receive(link, limit) if rng.random() >= share)

    Link.send = lambda *given: rng.random() < share or send(*given)
    Link.receive = lossy_receive


class Watched(Squad):
    """Notes what each player believes in each cycle."""

    def start(self, rules):
        self.beliefs, self.types = {}, {}
        return super().start(rules)

    def step(self, percepts):
        commands = super().step(percepts)
        for number, percept in enumerate(percepts, start=1):
            if percept:
                scene = self.players[number].world.scene
                self.beliefs.setdefault(
                    (scene.cycle, number), (scene.mode.what, scene.ball.position)
                )
                self.types[number] = scene.kind.id
        return commands


def play_one(opponent, side, seed, cycles):
    team = Watched(REFERENCE)
    with tempfile.TemporaryDirectory() as out:
        rcssserver.play_on_rcssserver(*(team, opponent)[::side], seed, cycles, out=Path(out))
        recording = load(out)
    frames, wrong, errors = recording.frames, [], []
    for frame, after in itertools.pairwise(frames):
        if not frame.mode.what is after.mode.what is Mode.PLAY_ON:
            continue
        for number in team.types:
            belief = team.beliefs.get((frame.moment.cycle, number))
            if belief and distance(frame.players[index_of(side, number)], frame.ball) < NEAR:
                wrong.append(belief[0] is not Mode.PLAY_ON)
                errors.append(min(WORST, distance(belief[1] * side, frame.ball)))
    types = frames[-1].players["type_id"]
    return {
        "seed": seed,
        "goals": frames[-1].score.goals[::side],
        "acted": measure(recording)["acted"][team.name],
        "wrong_mode": round(float(np.mean(wrong)), 4),
        "ball_error": round(float(np.mean(errors)), 3),
        "wrong_types": sum(int(types[index_of(side, n)] != one) for n, one in team.types.items()),
    }


def in_real_time(command):
    return lambda *given: [part for part in command(*given) if "synch_mode" not in part]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("opponent", help="a command with {host}, {port} and {coach_port}")
    parser.add_argument("--games", type=int, default=1)
    parser.add_argument("--cycles", type=int, default=6000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--loss", type=float, default=0.05)
    parser.add_argument("--real-time", action="store_true", help="and not in synch mode")
    options = parser.parse_args()
    if options.real_time:
        rcssserver._command = in_real_time(rcssserver._command)
    lose_datagrams(options.loss, options.seed)
    for game in range(options.games):
        side, seed = [*Side][game % 2], options.seed + game
        print(
            json.dumps(play_one(CommandTeam(options.opponent), side, seed, options.cycles)),
            flush=True,
        )
