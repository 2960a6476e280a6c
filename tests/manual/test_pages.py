import doctest
import re

import pytest

import soccer2d
from manual.catalogue import WORTH, read_algorithms, read_worth
from manual.pages import algorithm_page, navigation, split_docstring
from manual.pictures import PICTURES
from soccer2d import Soccer2dError
from tests.helpers import ROOT

TEXT = (ROOT / "docs" / "algorithms.md").read_text("utf-8")
ALGORITHMS = {algorithm.id: algorithm for algorithm in read_algorithms(TEXT)}


def worth_of(*labels):
    rows = "".join(f"| {label} | +0.5 |\n" for label in labels)
    table = (
        f"{WORTH}\n\nOld news.\n\nIn [60 matches](#how):\n\n| method | gain |\n|---|---|\n{rows}"
    )
    return read_worth(table, [*ALGORITHMS.values()])


def page_of(algorithm, worth):
    return algorithm_page(ALGORITHMS[algorithm], [*ALGORITHMS.values()], worth, pictures={})


def test_a_row_gives_the_code_and_the_labs():
    intercepts = ALGORITHMS["I1"]
    assert intercepts.labs == [5, 6] and intercepts.code == {
        "soccer2d.world.intercept_table": ["intercept_table"],
        "soccer2d.world.possession": ["situation"],
    }
    assert ALGORITHMS.keys() == PICTURES.keys()


def test_a_result_belongs_to_the_algorithms_that_begin_its_row():
    worth = worth_of("R9 bandit over R2 and R3", "R10, M2 two at once", "Ours: curved running")
    assert {one for one, rows in worth.rows.items() if rows} == {"R9", "R10", "M2", "O9"}


@pytest.mark.parametrize("label", ["R99 unknown", "Ours: unknown", "no runs"])
def test_a_result_of_no_algorithm_is_refused_by_name(label):
    with pytest.raises(Soccer2dError, match=label):
        worth_of(label)


def test_a_page_quotes_its_result_or_says_that_there_is_none():
    worth = worth_of("R4 dribble")
    measured, unmeasured = page_of("R4", worth), page_of("R5", worth)
    assert "| R4 dribble | +0.5 |" in measured and "(algorithms.md#how)" in measured
    assert "not been measured" in unmeasured and "not been measured" not in measured


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_reader_can_copy_the_examples_of_a_page(algorithm):
    examples = re.findall(r"```pycon\n(.*?)```", page_of(algorithm, worth_of()), re.DOTALL)
    assert examples
    for example in examples:
        test = doctest.DocTestParser().get_doctest(example, {}, algorithm, None, 0)
        assert doctest.DocTestRunner().run(test).failed == 0


def test_a_docstring_is_split_into_prose_and_example():
    idea, example = split_docstring("Kick.\n\nAim first. Ours: 5 m.\n\n>>> 1 + 1\n2\n")
    assert idea == "Kick.\n\nAim first.\n\n**Our choices:** 5 m." and example == ">>> 1 + 1\n2"


def test_a_new_page_is_in_the_menu_with_no_edit():
    readme = "# A\n\n## Manual\n\n### Start\n\n| [One](1.md) | [not this](3.md) |\n\n## End\n"
    menus = navigation(readme + "| [Two](2.md) |", ["1.md", "2.md", "3.md"])
    assert menus == {"Start": ["One <1.md>"], "More": ["2.md", "3.md"]}


def test_the_reference_has_every_module_of_the_front_door():
    reference = (ROOT / "docs" / "reference.md").read_text("utf-8")
    assert [home for home in soccer2d._HOMES if f"[`{home}`]" not in reference] == []
