import contextlib
import dataclasses
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from soccer2d import Soccer2dError
from soccer2d.model.calls import Side
from soccer2d.protocol import client, joining
from soccer2d.protocol.client import play
from soccer2d.protocol.inbox import Inbox
from soccer2d.sim.udp.server import STILL_HERE
from soccer2d.team.named import REFERENCE
from soccer2d.team.squad import Idle, Squad
from tests.helpers import serving


def play_both(match, left, right):
    """Join in turn, as sides go by the order of arrival."""
    with ThreadPoolExecutor(2) as pool:
        joined = threading.Event()
        first = pool.submit(play, left, "127.0.0.1", match.server.port, "L", lambda _: joined.set())
        assert joined.wait(300)
        second = pool.submit(play, right, "127.0.0.1", match.server.port, "R")
        return first.result(), second.result()


@contextlib.contextmanager
def answering(reply):
    """A mock server that gives one reply to everything, or none."""
    with socket.socket(type=socket.SOCK_DGRAM) as server:
        server.bind(("127.0.0.1", 0))

        def answer():
            server.sendto(reply.encode() + b"\0", server.recvfrom(1000)[1])

        if reply:
            threading.Thread(target=answer, daemon=True).start()
        yield server.getsockname()[1]


def body_commands(frame):
    return sum(frame.players[counter] for counter in ("dashes", "turns", "kicks", "tackles"))


@pytest.mark.parametrize("side", Side)
def test_a_team_plays_and_scores_on_either_side_in_synch_mode(side):
    teams = (Squad(REFERENCE), Idle())[::side]
    with serving(cycles=500) as match:
        outcomes = play_both(match, *teams)[::side]
    ours, frames = outcomes[0], match.result().recording.frames
    assert (ours.side, ours.cycle, ours.errors) == (side, 500, [])
    assert (ours.goals_for, ours.goals_against) == match.result().score.goals[::side]
    assert ours.goals_for >= 1
    rows = slice(0, 11) if side is Side.LEFT else slice(11, 22)
    assert (frames[-1].players["status"][rows] & 8).tolist() == [8] + [0] * 10  # Keeper first.
    wanted = REFERENCE.choose_types(match.result().recording.rules)
    assert frames[-1].players["type_id"][rows].tolist() == list(wanted.values())
    acted = body_commands(frames[100])[rows] - body_commands(frames[0])[rows]
    assert np.all(acted >= 90)


def test_a_team_plays_in_real_time_with_no_done():
    with serving(cycles=30, synch=False) as match:
        outcome, _ = play_both(match, Squad(REFERENCE), Idle())
    recording = match.result().recording
    assert (outcome.over, outcome.errors) == (True, [])
    assert body_commands(recording.frames[-1])[:11].min() > 0
    assert not any("(done)" in entry.message for entry in recording.entries)


def test_a_team_plays_on_the_full_state():
    with serving(cycles=200, fullstate_l=True) as match:
        outcome, _ = play_both(match, Squad(REFERENCE), Idle())
    players = match.result().recording.frames[-1].players
    assert outcome.errors == [] and players["kicks"].sum() > 0 and players["neck_turns"].sum() == 0


def test_an_exception_in_every_decision_does_not_stall_the_server(caplog):
    broken = dataclasses.replace(REFERENCE, look=lambda scene, action: 1 / 0)
    with serving(cycles=100) as match:
        outcome, _ = play_both(match, Squad(broken), Idle())
    assert outcome.cycle == 100
    assert ["ZeroDivisionError" in message for message in caplog.messages] == [True]


def test_a_server_that_vanishes_ends_the_team(monkeypatch):
    monkeypatch.setattr(client, "SILENCE_LIMIT", 0.5)
    joined = threading.Event()
    with ThreadPoolExecutor(1) as pool:
        with serving() as match:
            team = pool.submit(
                play, Idle(), "127.0.0.1", match.server.port, "L", lambda _: joined.set()
            )
            assert joined.wait(60)
        with pytest.raises(Soccer2dError, match="went silent"):
            team.result()


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        (None, r"No server answers at 127.0.0.1:\d+: start one"),
        ("(error no_more_team)", "two other teams"),
        ("(error no_more_player_or_goalie_or_illegal_client_version)", "full.*too old"),
        ("(error illegal_client_version)", "too old"),
        ("(error connection_failed)", "connection_failed"),
    ],
)
def test_a_refusal_is_explained(reply, words, monkeypatch):
    monkeypatch.setattr(joining, "JOIN_TRIES", 20 if reply else 1)
    with answering(reply) as port, pytest.raises(Soccer2dError, match=words):
        play(Idle(), "127.0.0.1", port)


@pytest.mark.parametrize("name", ["", "two words", "sixteen_letters_", "a)(bye", "Mötley", "a\n"])
def test_an_illegal_name_is_refused_before_anything_is_sent(name):
    with answering(None) as port, pytest.raises(Soccer2dError, match="not a legal team name"):
        play(Idle(), "127.0.0.1", port, name)


def test_a_synch_server_stands_still_for_a_player_in_a_debugger(monkeypatch):
    monkeypatch.setattr("soccer2d.sim.udp.server.SYNCH_PATIENCE", 0.02)
    monkeypatch.setattr("soccer2d.sim.udp.server.MOST_MISSES", 5)
    read, heard, cycles = Inbox.read, set(), []
    monkeypatch.setattr(Inbox, "read", lambda it, m: (heard.add((it.side, m)), read(it, m)))

    class Paused(Idle):
        def step(self, percepts):
            if not cycles and (cycle := max(one.cycle for one in percepts if one)) >= 5:
                time.sleep(0.5)  # Several times as long as the server would otherwise wait.
                cycles.extend([cycle, match.server.simulator.game.moment.cycle])
            return super().step(percepts)

    with serving() as match:
        match.server.allows_pauses = True
        outcomes = play_both(match, Paused(), Idle())
    assert cycles == [5, 5] and [one.cycle for one in outcomes] == [20, 20]
    assert (Side.RIGHT, STILL_HERE) in heard  # Or the other team would leave a silent server.
