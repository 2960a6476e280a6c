"""Stops an endless loop in the user's code when that code runs in this very process.

A thread looks at the stack ten times a second, and raises an error inside a call that has gone on
for too long. A signal would not do: Windows has no timer for it, and JupyterLab answers a slider
in another thread than the main one. The code runs at full speed, and a debugger still works.
"""

import contextlib
import ctypes
import itertools
import os
import sys
import threading
import time
import traceback
from collections.abc import Iterator
from types import FrameType

import psutil

from soccer2d import Soccer2dError
from soccer2d.answers.faults import (
    around,
    enable_breakpoints,
    is_debugger,
    is_own,
    own_lines,
    running_shell,
)

PATIENCE = 5.0  # s of CPU for one call
PATIENCE_VARIABLE = "SOCCER2D_PATIENCE"
SET_UP_SHARE = 12  # Times as long, for a statement that is in no function. It may fill a table.
MOST_GROWTH = 1 << 30  # bytes of memory, in one call
TICK = 0.1  # s between two looks
MOST_PRINTED = 200  # lines, from one call
CUT_OFF = f"(This call has printed {MOST_PRINTED} lines. The rest are not shown.)\n"

_lookouts: dict[int, "_Lookout"] = {}  # By the thread that each watches.


class EndlessLoopError(Soccer2dError):
    """A call of the user's code was stopped. The text names the line that it was at."""

    def __init__(self, message: str, owners: tuple[int, ...] = ()) -> None:
        super().__init__(message)
        self._owners = owners

    def arose_in(self, owner: object) -> bool:
        """Return whether a method of that object, such as a team, had made the call."""
        return id(owner) in self._owners


class _Stop(BaseException):
    """Is raised inside the call. `except Exception` in the user's code does not catch it.

    A bare `except:` does, so the next line of their code that runs raises it once more.
    """

    def __init__(self) -> None:
        """Python calls this in the thread that is being stopped."""
        sys.settrace(lambda frame, event, argument: None)
        for frame in itertools.takewhile(_is_in_guard, stack_of(sys._getframe(1))):
            if is_own(frame):
                frame.f_trace = _stop_at_next_line


def _stop_at_next_line(frame: FrameType, event: str, argument: object) -> None:
    if event == "line":
        raise _Stop


def _is_in_guard(frame: FrameType) -> bool:
    lookout = _lookouts.get(threading.get_ident())
    return lookout is not None and frame not in lookout.earlier


@contextlib.contextmanager
def guard(everywhere: bool = False) -> Iterator[None]:
    """Raise EndlessLoopError if a call from here into the user's code does not end.

    It acts only in IPython, unless `everywhere`: in a script, Ctrl-C shows the line and loses
    nothing. It can also be a decorator.
    """
    thread = threading.get_ident()
    if thread in _lookouts or not (everywhere or running_shell()):
        yield
        return
    enable_breakpoints()
    lookout = _lookouts[thread] = _Lookout()
    usual_trace = sys.gettrace()
    try:
        with lookout.looking(), lookout.limiting_prints():
            yield
    except _Stop as stop:
        traceback.clear_frames(stop.__traceback__)  # Or a list that the loop has filled lives on.
    else:
        return
    finally:
        del _lookouts[thread]
        if lookout.error:
            sys.settrace(usual_trace)
    raise lookout.error or EndlessLoopError("Your code was stopped.") from None


def is_excused(stack: list[FrameType]) -> bool:
    """Return whether the time is going to an import, the compiler or a debugger."""
    return any(
        frame.f_code.co_name == "_find_and_load"
        or frame.f_globals.get("__name__") == "numba.core.dispatcher"
        or is_debugger(frame)
        for frame in stack
    )


def stack_of(frame: FrameType | None) -> list[FrameType]:
    """Return that frame and its callers, the innermost first."""
    return [caller for caller, _ in traceback.walk_stack(frame)] if frame else []


class _Lookout:
    """Watches the thread that makes it. The user's calls that are already under way are free."""

    def __init__(self) -> None:
        self._thread, self._done = threading.get_ident(), threading.Event()
        self.earlier, self._patience = {*stack_of(sys._getframe(1))}, _patience()
        self.error: EndlessLoopError | None = None

    @contextlib.contextmanager
    def looking(self) -> Iterator[None]:
        watcher = threading.Thread(target=self._watch, daemon=True)
        watcher.start()
        try:
            yield
        finally:
            self._done.set()
            watcher.join()
            self.earlier.clear()

    @contextlib.contextmanager
    def limiting_prints(self) -> Iterator[None]:
        """A `print` in an endless loop would otherwise send the browser a million lines."""
        stream, write = sys.stdout, sys.stdout.write
        printer, lines = None, 0

        def limited(text: str) -> int:
            nonlocal printer, lines
            stack = [] if self._done.is_set() else stack_of(sys._getframe(1))
            if threading.get_ident() != self._thread or not (call := self._call_in(stack)):
                return write(text)
            before = lines if call is printer else 0
            if any(map(is_debugger, stack)):
                return write(text)
            printer, lines = call, before + text.count("\n")
            if before < MOST_PRINTED:
                write(text + CUT_OFF * (lines >= MOST_PRINTED and text.endswith("\n")))
            return len(text)

        stream.write = limited  # type: ignore[method-assign]
        try:
            yield
        finally:
            stream.write, printer = write, None  # type: ignore[method-assign]

    def _call_in(self, stack: list[FrameType]) -> FrameType | None:
        """Return the outermost frame of the user's code that has begun under this guard."""
        return next((one for one in stack[::-1] if one not in self.earlier and is_own(one)), None)

    def _watch(self) -> None:
        call, age, memory, clock = None, 0.0, 0, time.process_time()
        while not self._done.wait(TICK):
            size, elapsed = psutil.Process().memory_info().rss, time.process_time() - clock
            clock += elapsed
            stack = stack_of(sys._current_frames().get(self._thread))
            if (latest := self._call_in(stack)) is not call:
                call, age, memory = latest, 0.0, size
            elif is_excused(stack):
                memory = size
            elif call:
                age += elapsed
                self._judge(call, stack, age, size - memory)

    def _judge(self, call: FrameType, stack: list[FrameType], age: float, growth: int) -> None:
        limit = self._patience * (SET_UP_SHARE if call.f_code.co_name == "<module>" else 1)
        if growth > MOST_GROWTH:
            reason = "was stopped for taking too much memory, as if in an endless loop"
        elif age >= limit:
            reason = f"was stopped after {limit:g} s, as if in an endless loop"
        else:
            return
        self.error = _as_error([one for one in stack if one not in self.earlier], reason)
        thread, error = ctypes.c_ulong(self._thread), ctypes.py_object(_Stop)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, error)


def _patience() -> float:
    try:
        return float(os.environ.get(PATIENCE_VARIABLE) or PATIENCE)
    except ValueError:
        raise Soccer2dError(f"{PATIENCE_VARIABLE} must be a number of seconds.") from None


def _as_error(stack: list[FrameType], reason: str) -> EndlessLoopError:
    name = [frame for frame in stack if is_own(frame)][-1].f_code.co_name
    what = f"`{name}` {reason}." if name.isidentifier() else f"Your code {reason}."
    lines = own_lines((frame, frame.f_lineno) for frame in stack)
    methods = (frame for frame in stack if frame.f_code.co_varnames[:1] == ("self",))
    return EndlessLoopError(around(what, lines), tuple(id(one.f_locals["self"]) for one in methods))
