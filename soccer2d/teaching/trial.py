"""The marker's far end: calls an answer on each case, in a Worker. It judges nothing."""

import contextlib
import io
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from soccer2d.answers.plain import to_plain
from soccer2d.answers.program import Program, describe

NOT_RUN = "a name must be set in a cell of plain Python that has no syntax error"
KEPT_OUTPUT = 600  # Characters, for each call.


class _Clipped(io.TextIOBase):
    """Keeps the start of what is printed."""

    text = ""

    def write(self, text: str) -> int:
        self.text += text[: KEPT_OUTPUT - len(self.text)]
        return len(text)


class Trial:
    def run(
        self,
        program: Program,
        given: Mapping[str, Callable[..., Any]],
        name: str,
        cases: Sequence[tuple[Any, ...]],
    ) -> list[dict[str, Any]]:
        """For each case, up to the first error: what was printed, and the value or the error."""
        with contextlib.redirect_stdout(_Clipped()):
            scope, setup_errors = program.run(given)
        outcomes = []
        for case in cases:
            outcome: dict[str, Any] = {}
            with contextlib.redirect_stdout(_Clipped()) as printed:
                try:
                    outcome["value"] = to_plain(scope[name](*case))
                except NotImplementedError:
                    outcome["unfinished"] = True
                except (Exception, SystemExit) as error:
                    undefined = isinstance(error, NameError) or name not in scope
                    cause = f"before that, {setup_errors[0]}" if setup_errors else NOT_RUN
                    outcome["error"] = describe(error) + (f"; {cause}" if undefined else "")
            outcomes.append(outcome | {"printed": printed.text})
            if "value" not in outcome:
                break
        return outcomes
