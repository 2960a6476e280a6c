"""A progress bar on standard error. In a log file it is a line for each tenth of the way."""

import contextlib
from collections.abc import Callable, Iterator
from contextvars import ContextVar

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

STEPS = 500  # of the bar, at most. An update in every cycle would slow a match down.

hidden = ContextVar("hidden", default=False)  # A bar would draw over a debugger's prompt.


@contextlib.contextmanager
def progress_bar(unit: str, total: int, quiet: bool = False) -> Iterator[Callable[[int], None]]:
    """Show a bar, and yield the function to call with the number of units that are done."""
    console, tenths = Console(stderr=True, quiet=quiet or hidden.get()), 0
    shown = 0
    columns = (unit, BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    is_off = console.quiet or not console.is_terminal
    bar = Progress(*columns, console=console, transient=True, disable=is_off)

    def report(done: int) -> None:
        nonlocal tenths, shown
        if abs(done - shown) >= total // STEPS:
            shown = done
            bar.update(task, completed=done, total=max(done, total))
        if is_off and tenths < 10 * done // total <= 10:
            tenths = 10 * done // total
            console.print(f"{unit} {done} of {total}", highlight=False)

    with bar:
        task = bar.add_task(unit, total=total)
        yield report
