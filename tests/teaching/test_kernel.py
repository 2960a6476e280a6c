"""What a student sees in a real kernel when something goes wrong, or takes long."""

import os
import re
from dataclasses import dataclass, field

import pytest
from jupyter_client.manager import start_new_kernel

from tests.helpers import ROOT, SOLUTIONS, code_cells, runner, write_notebook

IMPORTS = """
import math
from dataclasses import replace
from soccer2d import REFERENCE, Dash, Idle, Kick, Me, Turn, Weights, drill, play_match, polar
from soccer2d.teaching import before_and_after, check, explore_aim, explore_turn, my_team
"""
TURN = """def turn_needed(position, body, target):
    direction = math.degrees(math.atan2(target.y - position.y, target.x - position.x))
    return (direction - body + 180) % 360 - 180
"""
LOOPING_TURN = """def turn_needed(position, body, target):
    d = math.degrees(math.atan2(target.y - position.y, target.x - position.x)) - body
    print("d is", round(d))
    while d > 180: d - 360
    return d
"""
RUN = """def run_to(me, target):
    angle = turn_needed(me.position, me.body, target)
    return Turn(angle) if abs(angle) > {} else Dash(100)
"""
DRILL = "drill({}, players={{9: (0, 0)}}, ball=(20, 20), cycles=20)"
# The tests share a kernel, so each begins as after a restart.
FRESH_START = """
%reset -f
%env SOCCER2D_PATIENCE=0.3
from soccer2d.teaching import notebook
notebook._marker.seconds = 5
del notebook._kernel._cells[:-1]
notebook._kernel._running[:] = [0]
"""
QUICK_LIMIT = "notebook._marker.seconds = 0.6"
MOVE_SLIDER = """
import threading, ipywidgets
box = [w for w in ipywidgets.widgets.widget._instances.values() if type(w) is ipywidgets.VBox][-1]
sliders, screen, status = box.children
# JupyterLab answers a slider in another thread than the main one.
thread = threading.Thread(target=setattr, args=(sliders.children[0], "value", {}))
thread.start(); thread.join()
print(bool(screen.value), status.value)
"""


@dataclass
class Shown:
    text: str = ""
    updates: list = field(default_factory=list)
    prompts: int = 0
    count: int = 0


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    (folder := tmp_path_factory.mktemp("kernel") / "labs").mkdir()
    (folder.parent / "tmp").mkdir()
    return folder


@pytest.fixture(scope="module")
def kernel(folder):
    own = {"PYTHONPATH": ROOT, "TMPDIR": folder.parent / "tmp", "IPYTHONDIR": folder.parent / "ipy"}
    env = os.environ | {name: str(value) for name, value in own.items()}
    manager, client = start_new_kernel(300, cwd=folder, env=env)
    yield client
    client.stop_channels()
    manager.shutdown_kernel(now=True)


@pytest.fixture
def run(kernel, folder):
    def run(*cells, typed=()):
        """Run the cells, and return what the last one has shown."""
        for cell in cells:
            shown, answers = Shown(), iter(typed)

            def see(message, shown=shown):
                content = message["content"]
                shown.text += content.get("text", "") + "\n".join(content.get("traceback", ()))
                if message["msg_type"] == "update_display_data":
                    shown.updates.append(content["data"].get("text/plain"))

            def answer(message, shown=shown, answers=answers):
                shown.prompts += 1
                kernel.input(next(answers, "q"))

            hooks = {"output_hook": see, "stdin_hook": answer, "allow_stdin": True}
            reply = kernel.execute_interactive(cell, timeout=300, stop_on_error=False, **hooks)
            shown.count = reply["content"]["execution_count"]
        shown.text = re.sub(r"\x1b\[[\d;]*m", "", shown.text)
        return shown

    for saved in folder.glob("*.ipynb"):
        saved.unlink()
    run(FRESH_START, IMPORTS)
    return run


def test_an_explorer_stops_a_loop_and_then_draws_with_the_mended_function(run):
    cell = run(LOOPING_TURN).count
    stopped = run("explore_turn(turn_needed)", MOVE_SLIDER.format(-150)).text
    assert stopped.startswith("False") and "`turn_needed` was stopped after 0.3 s" in stopped
    assert f"cell [{cell}], line 4, in turn_needed:  while d &gt; 180" in stopped
    assert "turn_needed(Vec(0, 0), -150, Vec(6, 10))" in stopped and "d is 209" in stopped
    assert run(TURN, MOVE_SLIDER.format(-155)).text == "True \n"


def test_check_and_my_team_show_the_loop_and_do_not_call_it_unwritten(run):
    cell = run(QUICK_LIMIT, LOOPING_TURN).count
    for text in (run("check(turn_needed)").text, run("my_team(1)").text):
        assert "endless loop" in text and f"cell [{cell}], line 4, in turn_needed:  while" in text
        assert "The call:  turn_needed(Vec(" in text and "d is " in text
    assert "naive way: run_to, kick_at, opening." in text


@pytest.mark.parametrize(
    "play",
    [
        DRILL.format("my_team(1)"),
        DRILL.format("replace(REFERENCE, play_outfield=lambda scene, book: act(scene))"),
        "play_match(my_team(1), Idle(), cycles=600)",
        "before_and_after(1)",
    ],
)
def test_a_loop_in_play_is_stopped_and_floods_nothing(run, play):
    loop = "def act(scene):\n    while True:\n        try: print('again')\n        except: pass"
    cell, text = run(loop).count, run(play).text
    assert "was stopped after 0.3 s" in text and re.search(
        rf"cell \[{cell}\], line ., in act", text
    )
    assert text.count("again\n") <= 200 and "soccer2d/" not in text


def test_a_loop_that_fills_the_memory_is_stopped_and_gives_it_back(run):
    small = "import psutil, soccer2d.answers.guard as g\nusual, g.MOST_GROWTH = g.MOST_GROWTH, 5e7"
    hog = "def act(scene):\n    all = []\n    while True: all.append(b'x' * 300_000)"
    size = "print(psutil.Process().memory_info().rss)"
    before = int(run(small, hog, DRILL.format("REFERENCE"), "my_team(1)", size).text)
    text = run("%env SOCCER2D_PATIENCE=2", DRILL.format("my_team(1)")).text
    assert int(run("g.MOST_GROWTH = usual", size).text) < before + 5e7 and "much memory" in text


def test_a_training_stops_a_loop_too(run):
    loop = "def q_update(*given):\n    while True: pass"
    text = run(loop, "from soccer2d.teaching import train_duel; train_duel(q_update, 5)").text
    assert "`q_update` was stopped" in text and "The call:  q_update(0, " in text


def test_an_error_in_play_begins_with_the_students_line(run):
    cell = run("def act(scene):\n    return scene.bal").count
    run(DRILL.format("my_team(1)"))  # If anything must be compiled, that is announced here.
    lines = run("team = my_team(1)", DRILL.format("team")).text.splitlines()
    assert lines[0] == f"cell [{cell}], line 2, in act:  return scene.bal"
    assert lines[1].startswith("AttributeError") and len(lines) == 3


def test_saved_work_is_not_called_unwritten_after_a_restart(run, folder):
    write_notebook(folder / "mine.ipynb", [IMPORTS, TURN, RUN.format(15), "def act(s): return 1"])
    for cell in ("check('turn_needed')", "check('act')", "before_and_after(1)"):
        assert "saved in mine.ipynb, but not run since the kernel started" in run(cell).text
    team = run("my_team()").text
    assert "naive way: kick_at, opening." in team and "without: turn_needed, run_to, act." in team
    opening = "def opening(ball, target, keeper): return turn_needed(ball, 0, target)"
    explorer = run(opening, "explore_aim(opening)", MOVE_SLIDER.format(2)).text
    assert "NameError" in explorer and "Run All Above" in explorer and "check" not in explorer


def test_work_that_an_import_has_replaced_is_not_called_unwritten(run):
    run(TURN, "from soccer2d.skills.run.plain import turn_needed")
    for cell in ("check(turn_needed)", "my_team(1)"):
        assert "Your `turn_needed` has been replaced, by an import" in run(cell).text


def test_a_syntax_error_is_not_called_unwritten(run):
    text = run("def run_to(me, target) return 1", "my_team(1)").text
    assert "`run_to` has a syntax error" in text and "naive way: turn_needed, kick_at," in text


STEP = "print(my_team(1)._books(9).run(Me(), polar(9, 40), Weights()))"  # Turn, if 40 > the limit.
SETTINGS = "class Settings: limit = 15\nown, table = Settings(), {'limit': 15}\nLIMIT = 15"
MAKER = "def make(limit):\n    return lambda me, target: Turn(40) if 40 > limit else Dash(100)"


@pytest.mark.parametrize(
    ("limit", "experiment"),
    [
        ("LIMIT", f"for LIMIT in (0, 80):\n    {STEP}\nLIMIT = 1"),
        ("LIMIT", f"\n\nLIMIT = 0\n{STEP}\nLIMIT = 80\n{STEP}"),
        ("LIMIT", f"%%time\nfor LIMIT in (0, 80): {STEP}"),
        (
            "LIMIT",
            f"def go(x):\n    global LIMIT\n    LIMIT = x\n    {STEP}\ngo(0); go(80)",
        ),
        ("table['limit']", f"for x in (0, 80):\n    table['limit'] = x\n    {STEP}"),
        ("own.limit", f"for x in (0, 80):\n    own.limit = x\n    {STEP}"),
        ("own.limit", f"for x in (0, 80):\n    Settings.limit = x\n    {STEP}"),
        ("15", f"{MAKER}\nfor x in (0, 80):\n    run_to = make(x)\n    {STEP}"),
    ],
    ids=["loop", "lines", "timed", "global", "dictionary", "object", "class", "closure"],
)
def test_a_team_plays_with_the_values_at_the_time_of_the_call(run, limit, experiment):
    text = run(SETTINGS, TURN, RUN.format(limit), experiment).text
    assert re.findall(r"^(Turn|Dash)\(", text, re.MULTILINE) == ["Turn", "Dash"], text


def test_a_cell_that_failed_counts_as_far_as_it_came(run):
    run(TURN, RUN.format("LIMIT"), "for LIMIT in (80, 0): 1 / 0\nLIMIT = 1")
    assert "Dash(" in run(STEP).text


def test_before_and_after_follows_a_loop(run):
    kick = "def kick_at(me, ball, target): return Kick(100, turn_needed(ball, me.body, target))"
    loop = "for LIMIT in (0, 15): print(before_and_after(1, trials=2).recording.frames[9].players)"
    first, second = run(TURN, RUN.format("LIMIT"), kick, loop).text.split("all of them.\n")[1:]
    assert not first.startswith(second)


def test_before_and_after_gives_a_lab_no_credit_or_blame_for_an_earlier_mission(run, folder):
    cells = code_cells(SOLUTIONS / "05_interception.ipynb")
    steps = [cell for cell in cells if cell.startswith(("from", "import", "def "))]
    steps = [cell for cell in steps if "def my_chase" not in cell]
    alone = run(*steps, "before_and_after(5, trials=6)").text
    unsolved = ["def turn_by(me, angle): ...", "def kick_for(me, ball, wanted): ..."]
    write_notebook(folder / "02.ipynb", [IMPORTS, *unsolved, runner(power=10)])
    beside = run("before_and_after(5, trials=6)").text
    assert "without your earlier missions" in beside and "earlier missions" not in alone
    numbers = [re.search(r"\S+ before, \S+ after", text)[0] for text in (alone, beside)]
    assert numbers[0] == numbers[1]


def test_long_work_shows_progress_and_then_clears_it(run):
    quick = "import time, soccer2d.viz.progress as p\nusual, p.DELAY = p.DELAY, 0.01"
    match = "play_match(Idle(), Idle(), cycles=20, progress=lambda cycle: time.sleep(0.03))"
    updates = run(quick, match).updates
    run("p.DELAY = usual")
    assert re.search(r"Playing: cycle \d+ of 20", updates[0]) and updates[-1] is None


def test_the_debugger_stops_in_a_teams_code_and_one_q_ends_the_drill(run):
    act = "def act(scene):\n    answer = 6 * 7\n    breakpoint()\n    return Dash(100)"
    shown = run(act, DRILL.format("my_team(1)"), typed=["import time; time.sleep(0.5)", "p answer"])
    assert shown.prompts == 3 and "42" in shown.text and "return Dash(100)" in shown.text
    assert "stopped" not in shown.text and "lost a cycle" not in shown.text


def test_the_moment_of_an_error_in_a_replay_can_be_stepped_through(run):
    act = "def act(scene):\n    left = 3 - scene.cycle\n    return Dash(100 / left)"
    html = run(act, f"print({DRILL.format('my_team(1)')}._repr_html_())").text
    [name] = re.findall(r"replay-[0-9a-f]{6}", html)
    take = f"from soccer2d import decide_again, scene_at\nscene = scene_at({name!r}, 9, cycle=3)"
    assert "ZeroDivisionError" in run(take, "decide_again(scene, my_team(1))").text
    assert "cycle 3" in run("%debug act(scene)", typed=["s", "print('cycle', scene.cycle)"]).text


def test_check_passes_over_a_breakpoint_and_leaves_no_folder(run, folder):
    shown = run("def turn_needed(*given):\n    breakpoint()", "check(turn_needed)")
    assert shown.prompts == 0 and shown.text.count("`breakpoint()` is passed over") == 1
    # Without a fork server a process is slow to start, so one is kept until the kernel ends.
    is_kept = "True" in run("print(notebook._marker._fork_server is None)").text
    assert len([*folder.parent.glob("tmp/soccer2d-*")]) == is_kept
