"""A moment of a match as a scene, and as a clip."""

import collections
import dataclasses
import gzip
import json
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from soccer2d import (
    CLUB,
    REFERENCE,
    Choice,
    Dash,
    Play,
    Soccer2dError,
    Squad,
    Turn,
    Vec,
    decide_again,
    drill,
    load_scene,
    make_scene,
    play_match,
    save_clip,
    save_scene,
    scene_at,
)
from soccer2d.logs.trace import read_trace, read_traced, thoughts_by_frame
from soccer2d.logs.writer import write_logs
from soccer2d.model.table import snapshots
from soccer2d.team.open_play import play_outfield
from soccer2d.team.snapshots import restore
from soccer2d.team.stored_values import from_stored, to_stored
from soccer2d.team.tracing import _action_text
from tests.helpers import ROOT

RELEASED_LOG = ROOT / "tests" / "release" / "stored" / "logs" / "match.rcg.gz"
HOLDING = dataclasses.replace(CLUB, holds_course_beyond=0.0)


def parts_of(scene):
    parts = {field.name: getattr(scene, field.name) for field in dataclasses.fields(scene)}
    parts |= {"players": snapshots(scene.players), "sector_ages": scene.sector_ages.tolist()}
    return {name: to_stored(part) for name, part in parts.items() if name != "rules"}


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A saved match, with the left team's scenes as they really were on the ball."""
    folder, real = tmp_path_factory.mktemp("match"), {}

    def spying(scene, book):
        if scene.me.can_kick:
            real[scene.me.number, scene.cycle] = parts_of(scene)
        return play_outfield(scene, book)

    spy = Squad(dataclasses.replace(REFERENCE, play_outfield=spying))
    write_logs(play_match(spy, Squad(HOLDING), seed=2, cycles=200, trace=True).recording, folder)
    return folder, read_traced(folder)[1], real


def test_on_the_ball_every_part_of_the_scene_comes_back_exactly(played):
    _, recording, real = played
    assert len(real) > 5
    for (number, cycle), parts in real.items():
        step = sum(frame.moment.cycle == cycle for frame in recording.frames) - 1
        assert parts_of(scene_at(recording, number, cycle, step=step)) == parts


@pytest.mark.parametrize(("rows", "book"), [((0, 3, 9), REFERENCE), ((11, 15, 21), HOLDING)])
def test_deciding_again_gives_the_action_that_the_replay_shows(played, rows, book):
    recording, agreed = played[1], []
    for thoughts in (recording.trace[row] for row in rows):
        for count in range(1, len(thoughts), 2):
            scene, thought = restore(thoughts[:count], recording.rules)[0], thoughts[count - 1]
            agreed.append(_action_text(decide_again(scene, book)) == thought.action)
            assert agreed[-1] or not scene.me.can_kick
    assert np.mean(agreed) > 0.97  # A centimetre can tip an angle over to the next whole degree.


def test_a_saved_scene_is_the_same_scene_however_it_was_saved(played, tmp_path, caplog):
    scene, path = scene_at(played[0], 10, 60, side="right"), tmp_path / "scene.json"
    save_scene(scene, path)
    text = path.read_text()
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        path.write_bytes(text.replace("\n", "\r\n").encode(encoding))
        loaded = load_scene(path)
        assert parts_of(loaded) == parts_of(scene) and loaded.rules == scene.rules
    assert decide_again(loaded, CLUB) == decide_again(scene, CLUB) and caplog.records == []
    save_scene(make_scene((0, 0), (1, 0)), path)
    assert parts_of(load_scene(tmp_path / "scene-1.json")) == parts_of(scene)
    assert load_scene(path).ball.x == 1 and "scene-1.json" in caplog.text


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"version": 1', '"version": 2', "newer soccer2d"),
        ('"x": 7.0', '"x": "7"', "Me.x must be a number"),
        ('"Ball"', '"os.system"', "unknown"),
        ('"cycle": 0', '"cycle": []', "`cycle` has the wrong type"),
        ("}", "", "not a scene"),
    ],
)
def test_a_damaged_scene_is_refused_with_the_reason(tmp_path, old, new, words):
    save_scene(make_scene((7, 0), (1, 0)), path := tmp_path / "scene.json")
    path.write_text(path.read_text().replace(old, new, 1))
    with pytest.raises(Soccer2dError, match=words):
        load_scene(path)


NUMBERS = st.floats(allow_nan=False)
VALUES = st.recursive(
    st.none() | st.integers() | st.text(max_size=3) | st.sampled_from(Play) | NUMBERS,
    lambda inner: st.one_of(
        st.lists(inner),
        st.tuples(inner, inner),
        st.builds(Vec, NUMBERS, NUMBERS),
        st.dictionaries(st.integers() | st.sampled_from(Play), inner),
    ),
    max_leaves=6,
)


@settings(max_examples=40)
@given(VALUES)
def test_stored_values_keep_their_types(value):
    assert repr(from_stored(json.loads(json.dumps(to_stored(value))))) == repr(value)


def test_notes_come_back_as_they_were_before_the_decision_or_are_named(caplog):
    def noting(scene, book):
        notes = scene.memory.notes
        seen = notes.setdefault("seen", collections.deque(maxlen=3))
        turn = sum(seen) + notes.get("home", book.formation)(Vec(0, 0), 9).x
        seen.append(scene.cycle)
        notes |= {"home": book.formation, "odd": object(), "long": [0.5] * 999}
        return Turn(turn)

    book = dataclasses.replace(CLUB, play_outfield=noting)
    result = drill(book, {9: (0, 0)}, (9, 0), cycles=7)
    scene = scene_at(result, player=9, cycle=5)
    assert scene.memory.notes["seen"] == collections.deque([2, 3, 4])
    assert "'odd', 'long'" in caplog.text
    expected = Turn(9 + CLUB.formation(Vec(0, 0), 9).x)
    assert decide_again(scene, book) == decide_again(scene, Squad(book)) == expected
    with pytest.raises(Soccer2dError, match=r"playbook_of\(team\).formation"):
        noting(scene, book)


def test_a_strange_memory_does_not_change_the_match():
    def strange(scene, book):
        scene.memory.block_point = np.ones(2) if 2 <= scene.cycle < 4 else None
        return Dash(100)

    book = dataclasses.replace(CLUB, play_outfield=strange)
    traced, plain = (drill(book, {9: (0, 0)}, (20, 0), cycles=8, trace=on) for on in (True, False))
    assert traced.recording.frames[-1].players[8].x == plain.recording.frames[-1].players[8].x
    assert scene_at(traced, 9, 7).me.x == pytest.approx(plain.recording.frames[7].players[8].x)


def test_the_scene_of_an_error_raises_it_again():
    def failing(scene, book):
        return Choice(1 / (scene.cycle - 2), Play.DRIBBLE, Vec(9, 0), 0.0, 1.0) and None

    book = dataclasses.replace(CLUB, choose_play=failing)
    result = drill(book, {9: (0, 0)}, (0.5, 0), cycles=4)
    assert [bool(thought.error) for thought in result.recording.trace[8]][:4] == [0, 0, 1, 0]
    with pytest.raises(ZeroDivisionError):
        decide_again(scene_at(result, 9, 2), book)


def test_without_a_trace_the_scene_is_the_truth_and_says_so(played, caplog):
    recording = dataclasses.replace(played[1], trace={})
    believed, true = (scene_at(one, 7, 80, "right") for one in (played[1], recording))
    assert caplog.text.count("no trace of this moment") == 1
    frame = next(frame for frame in recording.frames if frame.moment.cycle == 80)
    assert true.ball.position == frame.ball.position * -1 and true.mode == believed.mode
    assert true.opponents[2].position == frame.players[2].position * -1
    assert true.me.position == pytest.approx(believed.me.position, abs=0.4)
    assert true.me.body == pytest.approx(believed.me.body, abs=3)
    assert true.kind.id == believed.kind.id


def test_a_released_trace_gives_rough_beliefs_and_says_so(caplog):
    thought = thoughts_by_frame(recording := read_traced(RELEASED_LOG)[1], 8)[-3]
    scene = scene_at(RELEASED_LOG, 9, recording.frames[-3].moment.cycle)
    assert scene.ball.position == tuple(thought.ball[:2]) and "half a metre" in caplog.text
    assert scene.me.position == tuple(thought.me[:2]) and decide_again(scene, CLUB)


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        ({"cycle": 9}, "from cycle 0 to cycle 3"),
        ({"player": 4}, "its players are 9"),
        ({"side": "right"}, "it has none"),
        ({"side": "l"}, '"left" or "right"'),
        ({"step": 1}, "no step 1"),
        ({"match": "replay-abcdef"}, "Run the cell"),
        ({"match": "nowhere"}, "does not exist"),
    ],
)
def test_a_moment_that_is_not_there_is_refused(asked, words):
    result = drill(CLUB, {9: (0, 0)}, (9, 0), cycles=3)
    with pytest.raises(Soccer2dError, match=re.escape(words)):
        scene_at(**{"match": result, "player": 9, "cycle": 1} | asked)


def test_a_trace_that_is_cut_off_or_newer_is_refused(tmp_path):
    write_logs(drill(CLUB, {9: (0, 0)}, (9, 0), cycles=3).recording, tmp_path)
    content = gzip.decompress((path := tmp_path / "match.trace").read_bytes())
    for changed, words in ((content[:-9], "damaged"), (content.replace(b":2,", b":3,"), "newer")):
        path.write_bytes(gzip.compress(changed))
        with pytest.raises(Soccer2dError, match=words):
            read_trace(tmp_path / "match.rcg")


def test_a_clip_plays_those_cycles_in_real_time_and_keeps_an_earlier_one(played, tmp_path):
    recording, path = played[1], tmp_path / "clip.gif"
    save_clip(recording, path, start=40, end=44)
    save_clip(recording, path, start=40, end=42)
    with Image.open(path) as clip, Image.open(tmp_path / "clip-1.gif") as earlier:
        assert (clip.n_frames, earlier.n_frames, clip.info["duration"]) == (3, 5, 100)
    with pytest.raises(Soccer2dError, match="nothing from cycle 50 to cycle 40"):
        save_clip(recording, path, start=50, end=40)
    with pytest.raises(Soccer2dError, match="at most 600 frames"):
        save_clip(dataclasses.replace(recording, frames=recording.frames * 4), path)
    with pytest.raises(Soccer2dError, match=r"must end in \.gif"):
        save_clip(recording, tmp_path / "clip.mp4")


def test_a_clip_draws_the_ball_where_it_is(tmp_path):
    result = drill(CLUB, {2: (-50, -33), 3: (50, 33)}, (20, -10), cycles=1)
    save_clip(result, tmp_path / "clip.gif")
    with Image.open(tmp_path / "clip.gif") as clip:
        ball, mirror = (clip.convert("RGB").getpixel((x, 34 + 273 - 70)) for x in (542, 262))
    assert min(ball) > 240 and max(mirror) < 120
