import json

import nbformat
import pytest
from nbclient import NotebookClient

from soccer2d.match.drill import drill
from soccer2d.match.embedded import play_match
from soccer2d.model.rules import Rules
from soccer2d.teaching.course import EXERCISES
from soccer2d.teaching.starters import SOLUTION as SOLUTION_BLOCK
from soccer2d.teaching.starters import make_starter
from soccer2d.teaching.student_team import Answers, answers_in
from soccer2d.teaching.submission import Submission
from soccer2d.team.squad import Idle
from tests.helpers import ROOT, SOLUTION, STARTER, code_cells, write_notebook


def test_the_starters_are_up_to_date_and_hold_no_solution():
    solutions = sorted((ROOT / "solutions").glob("*.ipynb"))
    assert [path.name for path in sorted((ROOT / "labs").glob("*.ipynb"))] == [
        s.name for s in solutions
    ]
    for solution in solutions:
        starter = ROOT / "labs" / solution.name
        made = make_starter(json.loads(solution.read_bytes()))
        assert json.loads(starter.read_bytes()) == made, "run course/build_labs.py"
        nbformat.validate(made)
        blocks = [block[0] for block in SOLUTION_BLOCK.finditer("\n".join(code_cells(solution)))]
        last_lines = [block.splitlines()[-2].strip() for block in blocks]
        assert blocks and not any(line in starter.read_text("utf-8") for line in last_lines)


def test_the_stored_checks_of_the_solution_all_pass():
    """nbval compares them with a fresh run, so they must be the right ones."""
    assert SOLUTION.read_text("utf-8").count("✓") == len(EXERCISES)


def test_check_follows_the_kernel_and_needs_no_saved_file(tmp_path):
    wrong = "def turn_needed(position, body, target): return helper()\ndef helper(): return 7"
    sources = [*code_cells(STARTER)[:1], "check('turn_needed')", wrong + "\ncheck(turn_needed)"]
    sources += [cell for cell in code_cells(SOLUTION) if "def turn_needed" in cell]
    cells = [nbformat.v4.new_code_cell(source) for source in [*sources, "check(turn_needed)"]]
    notebook = nbformat.v4.new_notebook(cells=cells)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    printed = [output.text for cell in notebook.cells for output in cell.outputs]
    assert [text[0] for text in printed] == ["○", "✗", "✓"] and "Yours:     7" in printed[1]


@pytest.mark.parametrize("name", EXERCISES)
def test_each_saved_answer_is_called_in_play(name, tmp_path, capfd):
    spy = f"_{name} = {name}\ndef {name}(*given):\n    print('called'); return _{name}(*given)"
    write_notebook(tmp_path / "lab.ipynb", [*code_cells(SOLUTION), spy])
    team = answers_in(tmp_path).remote_team()
    team.prepare()
    capfd.readouterr()
    assert drill(team, {9: (34, -14)}, ball=(41, 2)).score.goals == (1, 0)
    assert "called" in capfd.readouterr().err


def test_the_solved_team_outscores_the_starter():
    goals = [
        play_match(answers_in(path.parent).remote_team(), Idle(), 1, 1200).score.goals[0]
        for path in (SOLUTION, STARTER)
    ]
    assert goals[0] >= goals[1] + 3


def test_teammates_share_no_globals(tmp_path):
    counter = "seen = []\ndef run_to(me, target):\n    seen.append(me)\n    return len(seen)"
    write_notebook(tmp_path / "lab.ipynb", [counter])
    answers = Answers.of(Submission.read(tmp_path), "spies")
    squad = answers.squad()
    squad.start(Rules())
    assert [squad._books(n).run(None, None, None) for n in range(1, 12)] == [1] * 11


def test_an_answer_may_call_one_in_another_notebook(tmp_path):
    write_notebook(tmp_path / "a.ipynb", ["def run_to(me, target): return turn_needed(0, 0, 0)"])
    write_notebook(tmp_path / "b.ipynb", ["def turn_needed(position, body, target): return 7"])
    assert Answers.of(Submission.read(tmp_path), "split").playbook().run(None, None, None) == 7
