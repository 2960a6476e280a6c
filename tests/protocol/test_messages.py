import contextlib
import dataclasses
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from wire import player_files, read_traffic

from soccer2d.model.calls import OURS, THEIRS, Call, Event, Mode, Side
from soccer2d.model.commands import (
    SAY_ALPHABET,
    Catch,
    Command,
    Dash,
    Kick,
    LegDash,
    Move,
    Tackle,
    Turn,
    ViewWidth,
)
from soccer2d.model.percepts import BodySense, Speech, Thing
from soccer2d.model.pitch import LANDMARKS
from soccer2d.model.rules import ServerParams
from soccer2d.model.table import snapshot
from soccer2d.protocol.commands import format_command, parse_commands
from soccer2d.protocol.full_state import format_full_state, parse_full_state
from soccer2d.protocol.hear import parse_hear
from soccer2d.protocol.inbox import Inbox
from soccer2d.protocol.params import format_rules, parse_rules
from soccer2d.protocol.see import format_see, parse_see
from soccer2d.protocol.sense_body import format_sense_body, parse_sense_body
from soccer2d.protocol.sexp import ProtocolError
from soccer2d.sim.player_types import draw_rules
from tests.helpers import Stage

SEE = (
    '(see 41 ((g r) 62.8 0) ((G) 2 100) ((b) 10 0 -0.2 1.5) ((p "Blue" 1 goalie) 20.1 -15 -0.402'
    ' 0.3 170 175 k) ((p "Red") 40.4 3 -25 t) ((P) 2 140) ((l r) 62.8 90))'
)
numbers = st.integers(-1800, 1800).map(lambda tenths: tenths / 10)
dashes = st.builds(Dash, numbers, numbers)
actions = st.one_of(
    dashes,
    st.builds(LegDash, dashes, st.none() | dashes),
    *(st.builds(action, numbers) for action in (Turn, Catch)),
    *(st.builds(action, numbers, numbers) for action in (Kick, Move)),
    st.builds(Tackle, numbers, st.booleans()),
)
commands = st.one_of(
    st.builds(Command, actions),
    st.builds(Command, turn_neck=numbers),
    st.builds(Command, view=st.sampled_from(ViewWidth)),
    st.builds(Command, say=st.text(SAY_ALPHABET, min_size=1, max_size=10)),
    st.builds(Command, attention=st.integers(-11, 11)),
    st.builds(Command, change_focus=st.tuples(numbers, numbers)),
    st.builds(Command, point=st.just(()) | st.tuples(numbers, numbers)),
)


@given(st.lists(commands, max_size=4), st.sampled_from(Side))
def test_commands_survive_the_wire(sent, side):
    assert list(parse_commands("".join(map(format_command, sent)), side)) == sent


@given(st.lists(st.sampled_from([*'()" 1.e-', "dash", "say", "(l ", "ear", "attentionto our "])))
def test_any_text_gives_commands_or_a_protocol_error(pieces):
    with contextlib.suppress(ProtocolError):
        for command in parse_commands("".join(pieces), Side.LEFT):
            assert isinstance(command, Command | list)


@pytest.mark.parametrize("number", ["nan", "inf", "5.", "1e999", "0x10", "1_0"])
def test_what_precedes_a_bad_number_still_counts(number):
    parsed = parse_commands(f"(turn_neck 1e-05)(dash {number})(done)", Side.LEFT)
    assert next(parsed) == Command(turn_neck=1e-5)
    with pytest.raises(ProtocolError):
        next(parsed)


def test_every_form_of_object_is_read():
    goal, close_goal, ball, keeper, far, close, line = parse_see(SEE, Side.LEFT, "Red")
    assert list(LANDMARKS)[goal.number] == "g r" and math.isnan(goal.distance_change)
    assert (close_goal.thing, close_goal.in_view) == (Thing.LANDMARK, False)
    assert (ball.distance_change, ball.direction_change) == (-0.2, 1.5)
    assert (keeper.thing, keeper.number, keeper.goal, keeper.kicked) == (Thing.OPPONENT, 1, 1, 1)
    assert (far.thing, far.number, far.arm, far.tackling) == (Thing.TEAMMATE, -1, -25, True)
    assert (close.thing, line.thing, line.number) == (Thing.PLAYER, Thing.LINE, 0)


def test_the_right_team_sees_landmarks_and_lines_mirrored():
    sight = parse_see(SEE, Side.RIGHT, "Red")
    assert list(LANDMARKS)[sight[0].number] == "g l" and sight[-1].number == 2
    assert format_see(41, sight, Side.RIGHT, {Side.LEFT: "Blue", Side.RIGHT: "Red"}) == SEE


def test_a_body_sense_survives_the_wire():
    values = {field.name: k + 1 for k, field in enumerate(dataclasses.fields(BodySense))}
    body = BodySense(**values | {"view_width": 60, "attention": -4, "status": 0x50400})
    assert parse_sense_body(format_sense_body(7, body, Side.RIGHT), Side.RIGHT) == (7, body)


@given(
    st.sampled_from(
        [SEE, format_sense_body(7, BodySense(), Side.LEFT), '(hear 5 -30 our 7 "abc")']
    ),
    st.integers(0, 400),
    st.integers(0, 5),
    st.sampled_from(["", " ", "(", ")", '"', "x", " 1", "9" * 30, "nan"]),
)
def test_a_damaged_message_is_read_or_refused_with_an_error_that_the_client_expects(
    message, start, length, filling
):
    inbox, start = Inbox("Red", "(init l 3 play_on)"), start % len(message)
    inbox.read(format_sense_body(6, BodySense(), Side.LEFT))
    with contextlib.suppress(ValueError, LookupError):
        inbox.read(message[:start] + filling + message[start + length :])
    assert isinstance(inbox.take().body.kicks, int)


def test_the_full_state_survives_the_wire():
    stage = Stage({0: (-50, 1, 30), 15: (10, -2, -90)}, ball=(3, 4), velocity=(1, 0.5))
    state = stage.simulator.senses.true_state()
    read = parse_full_state(format_full_state(0, state, stage.game.mode, (0, 0), BodySense()))
    assert read.ball == state.ball
    for row in (0, 15):
        fields = ["x", "y", "body", "status", "stamina"]
        assert read.players[fields][row] == state.players[fields][row]
    mirrored = read.seen_by(Side.RIGHT)
    assert (mirrored.ball.x, mirrored.players[4].x, mirrored.players[4].body) == (-3, -10, 90)


@pytest.mark.parametrize(
    ("message", "heard"),
    [
        ("(hear 5 referee goal_r_12)", Call(Mode.GOAL, OURS, 12)),
        ("(hear 5 referee goal_kick_l)", Call(Mode.GOAL_KICK, THEIRS)),
        ("(hear 5 referee time_up_without_a_team)", Call(Event.TIME_UP_WITHOUT_A_TEAM)),
        ('(hear 5 -30 our 7 ")( a")', Speech(OURS, 7, -30, ")( a")),
        ('(hear 5 95 opp "abc")', Speech(THEIRS, -1, 95, "abc")),
        ('(hear 5 self "abc")', None),
        ("(hear 5 our 7)", None),
        ("(hear 5 online_coach_left (unsupported_clang))", None),
    ],
)
def test_what_a_player_on_the_right_hears(message, heard):
    assert parse_hear(message, Side.RIGHT) == heard


def test_the_rules_are_read_and_not_assumed():
    rules = draw_rules(ServerParams(ball_decay=0.9, synch_mode=True), np.random.default_rng(1))
    read = parse_rules(format_rules(rules))
    assert read.server == rules.server
    assert dataclasses.astuple(read.types[9]) == approx(dataclasses.astuple(rules.types[9]), 1e-5)


def test_a_missed_cycle_keeps_its_calls_but_not_its_sight():
    inbox = Inbox("Red", "(init l 3 before_kick_off)")
    body = [format_sense_body(cycle, BodySense(), Side.LEFT) for cycle in (41, 42)]
    for message in (body[0], SEE, "(hear 41 referee play_on)", body[1]):
        inbox.read(message)
    percept = inbox.take()
    assert (percept.cycle, percept.sight, percept.calls[-1].what) == (42, None, Mode.PLAY_ON)
    assert inbox.take() is None


def test_every_recorded_message_is_read(recordings):
    for path in [*player_files(recordings / "wire"), recordings / "speech.txt.gz"]:
        inbox, turns = read_traffic(path)
        assert len(parse_rules(inbox.rule_messages).types) == 18 and inbox.errors == []
        assert any(call.what is Mode.TIME_OVER for turn in turns for call in turn.percept.calls)
        assert snapshot(turns[-1].percept.body).dashes > 100
    assert sum(len(turn.percept.speech) for turn in turns) == 3106


# Each was sent to rcssserver 19.
@pytest.mark.parametrize(
    "text",
    [
        *('(say "")', '(say "go!")', "(say )", "(dash\r1)", "(compression x)", "(clang (ver 7))"),
        *("(attentionto our 7.0)", "(attentionto our 1e1)", "(ear (on our opp))"),
        *("(ear (on partial our))", "(ear (on 3))", "(ear (on (x)))"),
    ],
)
def test_what_the_real_server_cannot_read_is_refused(text):
    with pytest.raises(ProtocolError):
        list(parse_commands(text, Side.LEFT))


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("(say a b)", Command(say="a b")),
        ("(say a)(done)", Command(say="a)(done")),
        ('(say "(say a)")', Command(say="(say a)")),
        ("(attentionto B 2)", Command(attention=-2)),
        ("(attentionto nobody 2)", Command()),
        ("(long_kick 1 0)", Command()),
        ("(ear (off A c))", ["ear", False, True, False]),
        ("(ear (off p))", Command()),
    ],
)
def test_the_rarer_forms_of_the_servers_grammar_are_read(text, meaning):
    assert list(parse_commands(text, Side.LEFT, {Side.LEFT: "A", Side.RIGHT: "B"})) == [meaning]
