"""Spares a match most of Python's searches for garbage.

By default Python searches whenever 700 more objects exist, and now and then it searches all that
Numba has loaded. A match keeps its recording and makes little garbage that needs such a search.
"""

import contextlib
import gc
from collections.abc import Iterator

NEW_OBJECTS = 30_000  # between two searches


@contextlib.contextmanager
def collecting_seldom() -> Iterator[None]:
    """Make Python search less often inside `with`. It can also be a decorator."""
    usual = gc.get_threshold()
    gc.set_threshold(max(usual[0], NEW_OBJECTS), *usual[1:])
    try:
        yield
    finally:
        gc.set_threshold(*usual)
