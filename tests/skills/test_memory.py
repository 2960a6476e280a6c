"""A long series or a training calls the searches millions of times."""

import tracemalloc

import pytest

from soccer2d import REFERENCE, make_scene
from soccer2d.team.veteran import VETERAN

CALLS = 200


@pytest.mark.parametrize("book", [VETERAN, REFERENCE], ids=lambda book: book.name)
@pytest.mark.parametrize("slot", ["find_shots", "find_passes", "find_dribbles", "find_clearances"])
def test_a_search_keeps_no_memory(book, slot):
    scene = make_scene(me=(40, 0), ball=(40.5, 0), teammates=[(35, 10)], opponents=[(51, 0)])
    given = (scene, book.weights, False) if slot == "find_passes" else (scene, book.weights)
    search = getattr(book, slot)
    assert search(*given)
    tracemalloc.start()
    try:
        for _ in range(CALLS):
            search(*given)
        before, _ = tracemalloc.get_traced_memory()
        for _ in range(CALLS):
            search(*given)
        after, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert after - before < 20 * CALLS  # The smallest string has about 50 bytes.
