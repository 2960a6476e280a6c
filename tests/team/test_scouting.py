"""What the players of `reference` see, and what they tell each other."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from soccer2d.match import embedded
from soccer2d.model.calls import Mode
from soccer2d.model.commands import SAY_ALPHABET, SAYABLE, Command, ViewWidth
from soccer2d.model.geometry import Vec, bearing, distance, length, polar, wrap
from soccer2d.model.rules import match_params
from soccer2d.protocol.commands import format_command
from soccer2d.skills.look import look, sector_of, urgency_in_view
from soccer2d.skills.scouting import scout
from soccer2d.skills.talk import talk
from soccer2d.skills.watch import watch
from soccer2d.team.named import REFERENCE, VETERAN
from soccer2d.team.plain_commands import command_from_plain, command_to_plain
from soccer2d.team.squad import Squad
from soccer2d.world import tips
from soccer2d.world.beliefs import SECTOR_WIDTH, SECTORS
from soccer2d.world.messages import Report, encode, spell_number
from soccer2d.world.scene import make_scene
from soccer2d.world.tips import OPPONENT, SPEAKER, Spotted, read_words


def players_in(words):
    number = read_words(words).number
    return [tips.unpack_player(number // tips.BASE**k) for k in range(tips.PLAYERS)]


@pytest.mark.parametrize("seed", range(30))
def test_a_tip_carries_three_players_to_within_its_grid(seed):
    rng, number, told = np.random.default_rng(seed), 0, []
    for who in rng.choice([OPPONENT, SPEAKER], tips.PLAYERS).tolist():
        place = Vec(rng.uniform(-52, 52), rng.uniform(-34, 34))
        told.insert(0, Spotted(who, place, polar(rng.uniform(0, 1.05), rng.uniform(-180, 180))))
        number = number * tips.BASE + tips.pack_player(told[0])
    words = tips.spell_tip(number)
    assert len(words) == 10 and SAYABLE.fullmatch(words)
    for said, heard in zip(told, players_in(words), strict=True):
        assert heard.who == said.who and distance(heard.place, said.place) < 0.29
        assert length(heard.step - said.step) < 0.42


def test_the_largest_tip_fits_and_a_place_off_the_pitch_is_brought_onto_it():
    largest = tips.BASE**tips.PLAYERS - 1
    assert read_words(tips.spell_tip(largest)).number == largest < 2**63
    far = tips.unpack_player(tips.pack_player(Spotted(OPPONENT, Vec(60, -40), Vec(0, 0))))
    assert far.place == pytest.approx((52.4, -34.0))


@given(st.text(SAY_ALPHABET, max_size=12) | st.text(SAY_ALPHABET, min_size=10, max_size=10))
def test_any_words_are_a_report_a_tip_or_nothing(words):
    heard = read_words(words)
    if isinstance(heard, tips.Tip):
        assert tips.spell_tip(heard.number) == words
    else:
        assert heard is None or isinstance(heard, Report)


@given(st.integers(0, tips.BASE**tips.PLAYERS - 1))
def test_a_tip_is_spelled_as_any_other_number_is(number):
    rest, first = divmod(number, len(tips.FIRST_LETTERS))
    assert tips.spell_tip(number) == tips.FIRST_LETTERS[first] + spell_number(rest, 9)


def test_a_report_is_never_taken_for_a_tip():
    assert read_words(encode(Report(receiver=9))).receiver == 9


def test_a_scout_tells_of_the_opponents_on_the_line_of_the_pass_and_not_of_stale_ones():
    opponents = [(50, 0), (6, 1), (8, -2), (9, 0), (10, 25)]
    scene = make_scene((12, 0), (0.5, 0), [(0, 0)], opponents)
    scene.opponents[3].age = 4
    words, attend = scout(scene, None)
    told = {(one.who, round(one.place.x)) for one in players_in(words)}
    assert told == {(SPEAKER, 12), (OPPONENT, 6), (OPPONENT, 8)} and attend == 2


def test_a_defender_watches_a_ball_that_an_opponent_can_kick_and_not_one_that_rolls():
    def off_the_ball(opponent):
        scene = make_scene((-10, 0), (0, 0), [(0, 9)], [(50, 0), opponent, (-10, 6)], number=2)
        scene.me.view_width, scene.opponents[2].age = 60, 3
        return abs(wrap(watch(scene, None).turn_neck - bearing(scene.me, scene.ball)))

    assert off_the_ball((0.5, 0)) < 30 < off_the_ball((15, 0))


def test_the_view_is_narrow_near_the_ball_and_wide_when_the_ball_is_lost():
    scene = make_scene((0, 0), (10, 0))
    assert watch(scene, None).view is ViewWidth.NARROW
    scene.ball.doubted = True
    assert watch(scene, None).view is ViewWidth.WIDE


def test_the_request_for_gaussian_sight_reaches_a_server_and_another_process():
    command = Command(gaussian_see=True)
    assert format_command(command) == "(gaussian_see)"
    assert command_from_plain(command_to_plain(command)) == command


def holders_errors(book):
    """The metres by which a player with the ball is wrong about each opponent within 15 m."""
    team, errors = Squad(book), []
    simulator = embedded.new_match(("a", "b"), 1, match_params(700), False, record=False)
    players, step = simulator.game.player_table, team.step

    def watched_step(percepts):
        commands = step(percepts)
        for player in team.players.values():
            scene = player.world.scene
            if scene.me.can_kick and scene.mode.what is Mode.PLAY_ON:
                near = (one for one in players[11:] if distance(one, scene.me) < 15)
                errors.extend(min(distance(one, it) for it in scene.opponents) for one in near)
        return commands

    team.step = watched_step
    for _ in embedded.run(simulator, team, Squad(VETERAN), simulator.step()):
        pass
    assert players["gaussian_see"].tolist() == [book.gaussian_see] * 11 + [False] * 11
    return errors


def test_watching_and_scouting_make_the_holders_picture_much_sharper():
    plain = replace(REFERENCE, look=look, talk=talk, gaussian_see=False)
    with_them, without = holders_errors(REFERENCE), holders_errors(plain)
    assert min(len(with_them), len(without)) > 100
    assert np.mean(with_them) < 0.7 * np.mean(without)


@given(st.integers(0, SECTORS - 1), st.floats(-0.499, 0.499), st.floats(0.01, 120))
def test_a_direction_belongs_to_the_sector_whose_middle_is_nearest(sector, off, metres):
    assert sector_of(polar(metres, (sector + off) * SECTOR_WIDTH)) == sector


@pytest.mark.parametrize("width", ViewWidth)
def test_a_view_sums_its_sectors_also_where_the_circle_closes(width):
    urgency, half = np.random.default_rng(0).random(SECTORS), int(width / 2 / SECTOR_WIDTH)
    for middle in range(SECTORS):
        inside = urgency.take(range(middle - half, middle + half + 1), mode="wrap")
        assert urgency_in_view(urgency, middle, half) == pytest.approx(
            inside.sum() - (inside[0] + inside[-1]) / 2
        )
