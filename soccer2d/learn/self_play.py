"""A team learns what its choices are worth by playing against itself.

Each round has two halves. The team plays some matches by its present network, with a little chance
in its choices, so that it also tries what it does not yet like. Then the network is fitted to what
happened in the last few rounds. This is policy iteration, as in Tesauro's TD-Gammon.
"""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from soccer2d.learn.backpropagation import blank_network, fit
from soccer2d.learn.experience import Decision, Experience, experience_of, joined
from soccer2d.learn.gain import HELD_OUT, Gain
from soccer2d.match.embedded import play_match
from soccer2d.model.calls import Side
from soccer2d.model.choices import Choice
from soccer2d.model.rules import MATCH_CYCLES
from soccer2d.skills.valuation.features import TWO_TOUCHES
from soccer2d.skills.valuation.learned_value import Network
from soccer2d.tactics.policies.foresight import features_of, slots_for, weigh_up
from soccer2d.tactics.policies.repertoire import Repertoire
from soccer2d.team.playbook import Playbook
from soccer2d.team.squad import Squad
from soccer2d.world.scene import Scene

REMEMBERED = 8  # rounds
EPOCHS = 16  # after each round
CURIOSITY = 0.03  # share of the best choice's value, by which chance shifts each value
LEAST_VALUE = 0.02  # is added to that value, so that there is chance where nothing is at stake
WHIM = 0.02  # the spread of the noise that each match adds to the weights of our chance to score


class Schedule(NamedTuple):
    """How much is played."""

    rounds: int
    games: int  # In each round.
    cycles: int = MATCH_CYCLES
    seed: int = 0


def learn_by_self_play(
    book: Playbook,
    network: Network | None,
    schedule: Schedule,
    executor: Executor,
    progress: Callable[[int], None] = lambda matches: None,
) -> Iterator[Network]:
    """Yield the network after each round. With none to start from, it starts from the guesses."""
    rng, memory = np.random.default_rng(schedule.seed), deque[Experience](maxlen=REMEMBERED)
    for played in range(0, schedule.rounds * schedule.games, schedule.games):
        player, matches = network or blank_network(rng), []
        seeds = rng.integers(HELD_OUT, size=schedule.games).tolist()
        for future in [executor.submit(explore, book, player, s, schedule.cycles) for s in seeds]:
            matches.append(future.result())
            progress(played + len(matches))
        memory.append(joined(matches))
        experience = joined(memory)
        network = fit(network or blank_network(rng, experience.features), experience, EPOCHS, rng)
        yield network


def explore(book: Playbook, network: Network, seed: int, cycles: int) -> Experience:
    """Return the experience of one match in which both sides play by the network, with chance."""
    rng, decisions = np.random.default_rng(seed), list[Decision]()
    left, right = (Squad(curious(book, network, side, decisions, rng)) for side in Side)
    recording = play_match(left, right, seed, cycles).recording
    assert recording
    return experience_of(decisions, recording)


def curious(
    book: Playbook, network: Network, side: Side, diary: list[Decision], rng: np.random.Generator
) -> Playbook:
    """Return a playbook that does not always take the best choice, and notes each in the diary."""
    last = network.last.copy()
    if last.any():  # A blank network's hidden units have no scale yet.
        last[:, 1] += rng.normal(0.0, WHIM, len(last))
    network = network._replace(last=last)

    def choose_play(scene: Scene, book: Repertoire) -> Choice | None:
        if not (choices := weigh_up(network, scene, book)):
            return None
        chance = CURIOSITY * (abs(max(choices).score) + LEAST_VALUE)
        choice = max(choices, key=lambda one: one.score + chance * rng.gumbel())
        features = features_of(scene, book.weights, choice)
        set_up = bool(features[TWO_TOUCHES])
        diary.append(Decision(scene.cycle, side, scene.me.number, choice.play, features, set_up))
        return choice

    return replace(replace(book, **slots_for(network)), choose_play=choose_play)


def try_out(before: Playbook, after: Playbook, games: int, cycles: int, executor: Executor) -> Gain:
    """Return the goals of the two playbooks against each other, on seeds kept for testing."""
    seeds = range(HELD_OUT, HELD_OUT + games)
    futures = [executor.submit(_goals, before, after, seed, cycles) for seed in seeds]
    old, new = zip(*(future.result() for future in futures), strict=True)
    return Gain("goals a match, against each other", 1, old, new)


def _goals(before: Playbook, after: Playbook, seed: int, cycles: int) -> tuple[int, ...]:
    order = 1 if seed % 2 else -1
    left, right = (Squad(before), Squad(after))[::order]
    return play_match(left, right, seed, cycles, record=False).score.goals[::order]
