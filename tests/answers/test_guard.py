"""The guard against endless loops counts only the time of the user's own code."""

import time

import numba
import pytest
from numba.core import event

from soccer2d.answers.guard import PATIENCE_VARIABLE, EndlessLoopError, guard

PATIENCE = 0.3  # Seconds.


def work_too_long():
    end = time.process_time() + 5 * PATIENCE
    while time.process_time() < end:
        pass


class SlowCompiler(event.Listener):
    def on_start(self, compilation):
        work_too_long()

    def on_end(self, compilation):
        pass


def compile_a_kernel():
    return numba.njit(lambda: 7)()


@pytest.fixture(autouse=True)
def little_patience(monkeypatch):
    monkeypatch.setenv(PATIENCE_VARIABLE, str(PATIENCE))


def test_a_long_call_is_stopped():
    with pytest.raises(EndlessLoopError, match="`work_too_long` was stopped"), guard(True):
        work_too_long()


def test_a_call_that_waits_for_the_compiler_is_not_stopped():
    with event.install_listener("numba:compile", SlowCompiler()), guard(True):
        assert compile_a_kernel() == 7
