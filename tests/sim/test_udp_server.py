import contextlib
import random

import pytest

from soccer2d import Soccer2dError
from soccer2d.match.served import ServedMatch
from soccer2d.sim.udp import server
from tests.helpers import Caller, serving

INIT = "(init Red (version 18))"
ILLEGAL = "(error illegal_command_form)"
NO_PLACE = "(error no_more_player_or_goalie_or_illegal_client_version)"


@pytest.fixture
def match():
    with serving(cycles=6000, synch=False, simulator_step=20) as match:
        yield match


@pytest.fixture
def call(match):
    """Makes callers of the players' port, or of another."""
    with contextlib.ExitStack() as callers:
        yield lambda port=match.server.port: callers.enter_context(Caller(port))


def test_it_listens_on_loopback_only(match):
    assert match.server.reception.player_door.socket.getsockname()[0] == "127.0.0.1"


def test_a_player_is_greeted_from_a_port_of_his_own(match, call):
    player = call()
    assert player.ask(INIT) == "(init l 1 before_kick_off)" and player.port != match.server.port
    kinds = [player.wait_for("(").split()[0] for _ in range(21)]
    assert kinds == ["(server_param", "(player_param", *["(player_type"] * 18, "(ok"]
    player.port = match.server.port
    assert player.ask("(turn 1)", "(error") == "(error only_init_allowed_on_init_port)"


@pytest.mark.parametrize(
    ("request_", "reply"),
    [
        ("(init Red)", NO_PLACE),
        ("(init Red (version 15))", NO_PLACE),
        ("(init !Red (version 18))", "(error illegal_teamname)"),
        ("(init Sixteen_letters_ (version 18))", "(error illegal_teamname_or_too_long_teamname)"),
        ("(init Red (version 18) (captain))", ILLEGAL),
        ("(dispinit version 5)", "(error monitors_not_supported)"),
        ("(reconnect Red 1)", "(error no_such_team_or_player)"),
        ("(dash 100)", "(error unknown_command)"),
        ("", ILLEGAL),
        ("(" * 4000 + ")" * 4000, "(error unknown_command)"),
        (INIT + " " * 9000, ILLEGAL),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_request_to_join_is_refused(call, request_, reply):
    assert call().ask(request_) == reply
    assert call().ask(INIT) == "(init l 1 before_kick_off)"


def test_there_are_two_teams_of_eleven_with_one_keeper(call):
    keeper = "(init Red (version 18) (goalie))"
    assert [call().ask(keeper) for _ in range(2)] == ["(init l 1 before_kick_off)", NO_PLACE]
    assert [call().ask(INIT) for _ in range(11)][-2:] == ["(init l 11 before_kick_off)", NO_PLACE]
    assert call().ask("(init Blue (version 19))") == "(init r 1 before_kick_off)"
    assert call().ask("(init Green (version 18))") == "(error no_more_team)"


def test_malformed_datagrams_get_the_error_and_stop_nothing(match, call):
    player, rng = call(), random.Random(1)
    player.ask(INIT)
    junk = [
        b"(dash nan)",
        b"(dash",
        b")",
        b"\xff\xfe",
        b'(say "a;b")',
        b"(kick 1)",
        b"(ear ())",
        b"",
    ]
    junk += [b"(turn 1)" * 2000, b"(" * 8000, b"(())", b"(clang (ver a b))", b"(attentionto our)"]
    for datagram in junk + [bytes(rng.choices(range(1, 256), k=60)) for _ in range(50)]:
        assert player.ask(datagram + b"\0", "(error") == ILLEGAL
    assert player.ask(b"(score)", "(warning") == "(warning message_not_null_terminated)"
    player.ask("(move -1e300 1e300)(pointto 1e300 1e300)(change_focus 1e300 -1e300)", "(sense_body")
    player.ask("(attentionto our 99)(attentionto opp 1e300)(dash 1e300 1e300)", "(sense_body")
    assert player.ask("(score)", "(score") == "(score 0 0 0)"
    assert "nan" not in player.wait_for("(see")


def test_a_player_who_left_can_reconnect(match, call):
    first, witness = call(), call()
    first.ask(INIT)
    witness.ask(INIT)
    first.socket.sendto(b"(bye)\0", ("127.0.0.1", first.port))
    while 0 in match.server.reception.players:
        witness.wait_for("(sense_body")
    assert call().ask("(reconnect Red 1)") == "(reconnect l before_kick_off)"


def test_a_coach_sees_all_picks_types_and_speaks_freeform_only(match, call):
    player, coach = call(), call(match.server.coach_port)
    assert coach.ask(INIT) == "(error no_such_team)"
    player.ask(INIT)
    player.ask("(clang (ver 7 8))", "(ok clang")
    assert coach.ask("(init Red Boss (version 18))") == "(init l ok)"
    assert call(match.server.coach_port).ask(INIT) == "(error already_have_coach)"
    assert '((p "Red" 1) -3 -37' in coach.ask("(eye on)", "(see_global")
    assert coach.ask("(change_player_type 1 7)", "(ok") == "(ok change_player_type 1 7)"
    assert player.wait_for("(change") == "(change_player_type 1 7)"
    assert coach.ask('(say (freeform "go (now)"))', "(ok") == "(ok say)"
    assert player.wait_for("(hear") == '(hear 0 online_coach_left (freeform "go (now)"))'
    assert coach.ask("(say (advice))", "(error") == "(error coach_language_not_supported)"
    assert coach.ask("(move (ball) 0 0)", "(error") == "(error unknown_command)"


def test_a_short_handed_match_starts_and_a_silent_player_ends_it(monkeypatch):
    monkeypatch.setattr(server, "CONNECT_WAIT", 2)
    monkeypatch.setattr(server, "SYNCH_PATIENCE", 0.01)
    monkeypatch.setattr(server, "SYNCH_LINE_UP_STEP", 0.01)
    with contextlib.closing(ServedMatch()) as match, Caller(match.server.port) as player:
        player.socket.sendto(INIT.encode() + b"\0", ("127.0.0.1", player.port))
        with pytest.raises(Soccer2dError, match="Red's 1 did not answer"):
            match.play()
        assert match.result().cycles == 21


def test_a_busy_port_is_named(match):
    with pytest.raises(Soccer2dError, match=f"Cannot listen on 127.0.0.1:{match.server.port}"):
        ServedMatch(address=("127.0.0.1", match.server.port, 0))
