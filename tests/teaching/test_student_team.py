"""How a folder of notebooks becomes a team, lab by lab."""

import dataclasses
import shutil
import sys

from soccer2d.match.drill import drill
from soccer2d.match.embedded import play_match
from soccer2d.model.geometry import ORIGIN
from soccer2d.tactics.formations.four_three_three import FOUR_THREE_THREE
from soccer2d.teaching.assembly import assemble
from soccer2d.teaching.course import LAB_OF, LABS
from soccer2d.teaching.improvement import READY_MADE
from soccer2d.teaching.naive import NAIVE
from soccer2d.teaching.steps import IN_TEAM
from soccer2d.teaching.student_team import answers_in
from soccer2d.team.named import built_in
from soccer2d.team.playbook import Playbook
from soccer2d.world.beliefs import Me
from tests.helpers import LABS as STARTERS
from tests.helpers import SOLUTION, SOLUTIONS, code_cells, write_notebook


def of_labs(*numbers):
    return {name for name in IN_TEAM if LAB_OF[name] in numbers}


def test_one_labs_work_is_added_to_the_taught_team_from_before_it():
    whole = dataclasses.replace(answers_in(SOLUTIONS, 12), formation=FOUR_THREE_THREE)
    alone = whole.of_lab(12)
    assert set(alone.written) == of_labs(12) and set(alone.lent) == of_labs(*range(12))
    assert [one.name for one in alone.missions] == ["my_marking"]
    assert alone.formation is None and whole.of_lab(7).formation is FOUR_THREE_THREE


def test_the_team_of_the_solved_steps_calls_every_one_of_its_answers_and_beats_club():
    answers, called = dataclasses.replace(answers_in(SOLUTIONS), missions=()), set()
    assert set(answers.written) == IN_TEAM | {"improve"} and not answers.lent

    def note(frame, event, argument):
        if "cell " in frame.f_code.co_filename:
            called.add(frame.f_code.co_name)
            if called >= IN_TEAM:
                sys.settrace(None)

    team, tracer = answers.squad(), sys.gettrace()
    sys.settrace(note)
    try:
        ours, theirs = play_match(team, built_in("club"), record=False).score.goals
    finally:
        sys.settrace(tracer)
    assert IN_TEAM - called == set() and team.faults == {} and ours > theirs


def test_every_lab_after_the_first_changes_the_playbook():
    def slots(upto):
        book = assemble(of_labs(*range(upto + 1)))
        return [repr(getattr(book, field.name)) for field in dataclasses.fields(book)]

    assert assemble(set()) == NAIVE
    assert [lab for lab in LABS if slots(lab) == slots(lab - 1)] == [1]


def test_upto_leaves_out_the_later_labs():
    answers = answers_in(SOLUTIONS, upto=5)
    assert set(answers.written) == of_labs(1, 2, 3, 4, 5)
    assert answers.playbook().find_passes is NAIVE.find_passes


def test_an_earlier_lab_that_is_not_done_is_lent_and_said_to_be(tmp_path, caplog):
    shutil.copytree(STARTERS, tmp_path, dirs_exist_ok=True)
    shutil.copy(next(SOLUTIONS.glob("03*")), tmp_path)
    answers = answers_in(tmp_path)
    assert (set(answers.lent), set(answers.written) - {"improve"}) == (of_labs(1, 2), of_labs(3))
    assert "as after lab 3" in caplog.text and "taught version of turn_needed" in caplog.text


def test_the_first_lab_alone_outscores_the_starter(first_lab):
    goals = [
        play_match(answers_in(folder).squad(), built_in("idle"), 1, 1200).score.goals[0]
        for folder in (first_lab, STARTERS)
    ]
    assert goals[0] >= goals[1] + 3


def test_the_showpiece_of_lab_01_scores(first_lab):
    [cell] = [cell for cell in code_cells(SOLUTION) if "opponents={1: (50, 0)}" in cell]
    scope = {"drill": drill, "my_team": answers_in(first_lab).squad}
    assert eval(cell, scope).score.goals == (1, 0)


def test_no_module_with_a_playbook_may_be_imported_for_a_marked_match():
    ours = {name: vars(one) for name, one in sys.modules.items() if name.startswith("soccer2d.")}
    holders = [n for n in ours if any(isinstance(value, Playbook) for value in ours[n].values())]
    assert len(holders) > 4 and all(name.startswith(READY_MADE) for name in holders)


def test_teammates_share_no_globals(tmp_path):
    counter = "seen = []\ndef run_to(me, target):\n    seen.append(me)\n    return len(seen)"
    write_notebook(tmp_path / "lab.ipynb", [counter])
    books = [answers_in(tmp_path).playbook() for _ in range(2)]
    assert [book.run(Me(), ORIGIN, None) for book in [*books, books[0]]] == [1, 1, 2]


def test_an_answer_may_call_one_in_another_notebook(tmp_path):
    write_notebook(tmp_path / "a.ipynb", ["def run_to(me, target): return turn_needed(0, 0, 0)"])
    write_notebook(tmp_path / "b.ipynb", ["def turn_needed(position, body, target): return 7"])
    assert answers_in(tmp_path).playbook().run(Me(), ORIGIN, None) == 7
