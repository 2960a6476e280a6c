"""What a lost datagram costs: while joining, in play, and when it is the referee's call."""

import contextlib
import dataclasses
import functools
import itertools
import random
import socket

import pytest

from soccer2d.match.embedded import play_match
from soccer2d.model.calls import OURS, THEIRS, Call, Event, Mode, Side
from soccer2d.model.commands import Command, Dash
from soccer2d.model.percepts import BodySense, Percept
from soccer2d.model.rules import PlayerType, Rules, ServerParams
from soccer2d.model.table import table
from soccer2d.protocol.client import play
from soccer2d.protocol.joining import Admission, has_all_rules, join, join_alone
from soccer2d.protocol.link import Link
from soccer2d.protocol.lost_calls import LostCalls
from soccer2d.protocol.seat import Network, Seat
from soccer2d.protocol.sense_body import format_sense_body
from soccer2d.team.named import CLUB, REFERENCE
from soccer2d.team.squad import Squad
from soccer2d.world.world import World
from tests.helpers import serving

HOST = "127.0.0.1"
BODY = table(BodySense, 1)[0]


def lose(monkeypatch, is_lost):
    """The server's links are of the same class, so this holds both ways."""
    receive = Link.receive

    def lossy(link, limit=200):
        return (one for one in receive(link, limit) if not is_lost(one[0]))

    monkeypatch.setattr(Link, "receive", lossy)


@pytest.mark.parametrize(
    "start", ["(init B (", "(init r 2", "(error no_more", "(server_param", "(player_type (id 7)"]
)
def test_a_player_joins_with_the_right_shirt_and_all_the_rules_whatever_is_lost(start, monkeypatch):
    to_lose = []
    lose(monkeypatch, lambda message: message.startswith(tuple(to_lose)) and to_lose.pop())
    with serving(synch=False) as match, contextlib.ExitStack() as links:
        for name in "AB":
            links.callback(join(HOST, match.server.port, name, goalie=True).link.close)
        to_lose.append(start)
        admission = join_alone(HOST, match.server.port, "B")
        links.callback(admission.link.close)
        assert not to_lose
        assert admission.greeting == "(init r 2 before_kick_off)"
        assert has_all_rules(admission.welcome)
        assert sorted(match.server.reception.players) == [0, 11, 12]


def test_a_team_acts_in_nearly_every_cycle_when_a_twentieth_of_all_datagrams_is_lost(monkeypatch):
    rng, team, kinds = random.Random(0), Squad(CLUB), {}
    lose(monkeypatch, lambda message: rng.random() < 0.05)
    monkeypatch.setattr("soccer2d.protocol.coach.REPEAT_INTERVAL", 0.0)  # The wait here is short.

    def watch(outcome):
        match.server.simulator.teams_are_in = True  # It plays alone.
        kinds.update({n: player.world.scene.kind.id for n, player in team.players.items()})

    with serving(cycles=160, kick_off_wait=30) as match:
        outcome = play(team, HOST, match.server.port, watch=watch)
    frames = match.result().recording.frames
    playing = [(a, b) for a, b in itertools.pairwise(frames) if a.mode.what is Mode.PLAY_ON]
    counters = ("dashes", "turns", "kicks", "tackles")
    acted = sum((b.players[n] - a.players[n]).sum() for a, b in playing for n in counters)
    assert acted > 0.95 * 11 * len(playing) > 100  # It would be 0.9 if nothing were repeated.
    assert [kinds[n] for n in range(1, 12)] == frames[-1].players["type_id"][:11].tolist()
    assert outcome.over and team.faults == {}


@contextlib.contextmanager
def seat_and_server():
    """A seat in real time on a lossy network, and a function that gives what it has sent."""
    with (
        socket.socket(type=socket.SOCK_DGRAM) as server,
        contextlib.closing(Link((HOST, 0))) as link,
    ):
        server.bind((HOST, 0))
        server.settimeout(20)
        link.socket.connect(server.getsockname())
        seat = Seat(Admission(link, "(init l 3 play_on)", []), "A", ServerParams(), Network(True))
        server.recv(100)
        yield seat, lambda: server.recv(100).decode().rstrip("\0")


def test_a_lost_sense_body_is_asked_for_and_a_second_copy_is_no_new_cycle():
    body = functools.partial(format_sense_body, body=BodySense(), side=Side.LEFT)
    with seat_and_server() as (seat, sent):
        seat.read(body(7), now=0.0)
        assert seat.is_due(0.03) and seat.take().cycle == 7
        seat.answer(Command(Dash(50)), now=0.03)
        assert sent() == sent() == "(dash 50)"
        seat.read("(see 8 ((b) 5 0))", now=0.1)
        assert not seat.is_due(0.12) and sent() == "(sense_body)"
        seat.read(body(8), now=0.13)
        assert seat.is_due(0.13) and len(seat.take().sight) == 1
        seat.answer(None, now=0.13)
        seat.read(body(8), now=0.14)
        assert seat.take() is None


@functools.cache
def percepts_of_a_match():
    """Each cycle's percepts of one team. The match has restarts, a half time and a shoot-out."""

    class Listening(Squad):
        def step(self, percepts):
            heard.append([*percepts])
            return super().step(percepts)

    heard = []
    play_match(Listening(REFERENCE), Squad(REFERENCE), 1, 100, knockout=True, record=False)
    return heard


def test_no_call_is_made_up_when_none_is_lost():
    for percepts in zip(*percepts_of_a_match(), strict=True):
        lost_calls = LostCalls(ServerParams(), Side.LEFT)
        for percept in percepts:
            lost_calls.complete(copy := dataclasses.replace(percept))
            assert copy.calls == percept.calls


def calls_made_up(percepts, lost):
    """Return the cycles by which each call of that kind is worked out late, when all are lost."""
    lost_calls, found, missed = LostCalls(ServerParams(), Side.LEFT), [], None
    for step, percept in enumerate(percepts):
        kept = tuple(call for call in percept.calls if call.what is not lost)
        if kept != percept.calls:
            missed = step, percept.calls[-1]
        lost_calls.complete(copy := dataclasses.replace(percept, calls=kept))
        if copy.calls != kept:
            assert copy.calls == missed[1:]
            found.append(step - missed[0])
    return found


@pytest.mark.parametrize("lost", [Mode.BEFORE_KICK_OFF, Mode.KICK_OFF, Mode.PENALTY_TAKEN])
def test_a_call_that_is_lost_is_worked_out_within_a_few_cycles(lost):
    percepts = [cycle[6] for cycle in percepts_of_a_match()]
    delays = calls_made_up(percepts, lost)
    assert len(delays) >= 3 and max(delays) <= (14 if lost is Mode.PENALTY_TAKEN else 4)


def test_those_near_the_ball_see_that_a_restart_has_been_taken():
    each = [calls_made_up(one, Mode.PLAY_ON) for one in zip(*percepts_of_a_match(), strict=True)]
    assert sum(bool(delays) and delays[0] <= 4 for delays in each) >= 5


@pytest.mark.parametrize(
    ("heard", "cycles", "score", "lost"),
    [
        (Call(Mode.OFFSIDE, OURS), (5, 6), None, Call(Mode.FREE_KICK, THEIRS)),
        (Call(Mode.GOAL, THEIRS, 1), (5, 6), None, Call(Mode.KICK_OFF, OURS)),
        (Call(Mode.PLAY_ON), (5, 5), (0, 1), Call(Mode.GOAL, THEIRS, 1)),
        (Call(Event.GOALIE_CATCH_BALL, OURS), (5, 6), None, Call(Mode.FREE_KICK, OURS)),
        (Call(Event.TIME_UP), (5, 5), None, Call(Mode.TIME_OVER)),
    ],
)
def test_the_clock_and_the_score_show_what_the_referee_said(heard, cycles, score, lost):
    lost_calls = LostCalls(ServerParams(), Side.LEFT)
    lost_calls.complete(Percept(cycles[0], BODY, calls=(Call(Mode.PLAY_ON), heard)))
    lost_calls.complete(percept := Percept(cycles[1], BODY), score)
    assert percept.calls == (lost,)


def test_every_penalty_is_set_up_and_counted_even_if_no_such_call_is_heard():
    lost_calls, made_up, real = LostCalls(ServerParams(), Side.LEFT), [], []
    for cycle in percepts_of_a_match():
        real += cycle[6].calls
        kept = tuple(call for call in cycle[6].calls if call.what is not Mode.PENALTY_SETUP)
        lost_calls.complete(copy := dataclasses.replace(cycle[6], calls=kept))
        made_up += copy.calls
    ours = Call(Mode.PENALTY_SETUP, OURS)
    assert made_up.count(ours) == real.count(ours) >= 3


def test_the_ball_shows_which_goal_a_shoot_out_uses():
    knowing, missing_out = World(rules := Rules(types=(PlayerType(),) * 18), 7), World(rules, 7)
    for cycle in percepts_of_a_match():
        calls = tuple(call for call in cycle[6].calls if call.what is not Event.PENALTY_ONFIELD)
        right = knowing.update(cycle[6])
        guessed = missing_out.update(dataclasses.replace(cycle[6], calls=calls))
    assert right.penalties and guessed.me.position == pytest.approx(right.me.position, abs=1)
