"""Picks an answer out of a notebook: its last definition, and only the statements that it needs.

Checks, grading and the playing team all read answers with this, so they cannot disagree.

>>> notebook = Notebook("lab", ["LIMIT = 3", "print('slow demo')", "def f(): return LIMIT"])
>>> scope, errors = notebook.program(["f"]).run({})
>>> scope["f"]()
3
"""

import ast
import copy
import re
import warnings
from collections.abc import Collection, Iterable, Iterator, Sequence

from soccer2d.answers.names import DEFINITIONS, IMPORTS, Names, names_in
from soccer2d.answers.program import Cell, Program, Statement

# These magics run the cell's Python as usual.
TRANSPARENT_MAGIC = re.compile(r"\A\s*%%(time|capture|prun)\b.*|^%time +", re.MULTILINE)


class Notebook:
    def __init__(self, name: str, cells: Sequence[str], prose: Sequence[str] = ()) -> None:
        """`prose` is the cells that are not code."""
        self.name, self._prose = name, prose
        self._statements: list[tuple[Statement, Names]] = []
        self._broken: list[tuple[int, Cell, str]] = []  # With the statements before each.
        for number, source in enumerate(cells, start=1):
            cell = Cell(f"{name}, code cell {number}", source)
            try:
                with warnings.catch_warnings(action="ignore"):
                    nodes = [_without_demos(node) for node in _split_imports(_parse(source))]
                    self._statements += [(Statement(cell, node), names_in(node)) for node in nodes]
            except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
                line = f" on line {error.lineno}" if isinstance(error, SyntaxError) else ""
                reason = getattr(error, "msg", error)
                why = f"a syntax error{line} of {cell.name}: {reason}"
                self._broken.append((len(self._statements), cell, why))
        self._rows_of: dict[str, list[int]] = {}
        for row, (_, names) in enumerate(self._statements):
            for word in names.sets | names.changes:
                self._rows_of.setdefault(word, []).append(row)

    def defines(self, name: str) -> bool:
        """Does the notebook make something of that name, if only a stub? An import is not that."""
        return self._definition(name) is not None

    def has_answer(self, name: str) -> bool:
        """Is the name defined, and as more than an untouched stub?"""
        row = self._definition(name)
        return row is not None and not _is_stub(self._statements[row][0].node)

    def _definition(self, name: str) -> int | None:
        rows = self._history(name, len(self._statements))[:1]
        return next((r for r in rows if not isinstance(self._statements[r][0].node, IMPORTS)), None)

    def syntax_error(self, name: str) -> str | None:
        """What is wrong with a broken cell that tries to define that function anew, if any does."""
        header = re.compile(rf"\bdef\s+{re.escape(name)}\b")
        defined = self._history(name, len(self._statements))[0] if self.has_answer(name) else -1
        tries = (
            why for row, cell, why in self._broken if row > defined and header.search(cell.source)
        )
        return next(reversed(list(tries)), None)

    def in_prose(self, name: str) -> bool:
        """Is that function written in a Markdown or raw cell, where it never runs?"""
        header = re.compile(rf"^\s*def\s+{re.escape(name)}\b", re.MULTILINE)
        return any(header.search(cell) for cell in self._prose)

    def program(self, answers: Iterable[str], given: Collection[str] = ()) -> Program:
        """What those answers need. The `given` names will be supplied, so are left undefined."""
        end, order = len(self._statements), list[int]()
        visited: set[int] = set()
        wanted = list(answers)

        def include(row: int) -> None:
            if row in visited:
                return
            visited.add(row)
            names = self._statements[row][1]
            for name in sorted(names.reads_now - set(given)):
                # If it is defined only further down, the cells were run in another order.
                for earlier in reversed(self._history(name, row) or self._history(name, end)):
                    include(earlier)
            wanted.extend(sorted(names.reads_later - set(given) - set(wanted)))
            order.append(row)

        for name in wanted:  # The list grows as functions name their helpers.
            for row in reversed(self._history(name, end)):
                include(row)
        stars = [row for row, (s, _) in enumerate(self._statements) if _is_star_import(s.node)]
        return Program(tuple(self._statements[row][0] for row in self._in_order(stars + order)))

    def _history(self, name: str, before: int) -> list[int]:
        """The rows that gave the name the value that it has just before that row, latest first."""
        rows: list[int] = []
        for row in (row for row in reversed(self._rows_of.get(name, ())) if row < before):
            statement, names = self._statements[row]
            if name in names.sets:  # Calling a module's function does not change the module.
                return [row] if isinstance(statement.node, IMPORTS) else [*rows, row]
            if name in names.changes:
                rows.append(row)
        return rows

    def _in_order(self, rows: list[int]) -> list[int]:
        """From top to bottom, except that nothing runs before what it reads has been set."""
        waiting, ordered = sorted(set(rows)), []
        unset = {name for row in waiting for name in self._statements[row][1].sets}
        while waiting:
            ready = (row for row in waiting if not self._statements[row][1].reads_now & unset)
            row = next(ready, waiting[0])
            waiting.remove(row)
            ordered.append(row)
            unset -= self._statements[row][1].sets
        return ordered


def _parse(source: str) -> list[ast.stmt]:
    try:
        return ast.parse(source).body
    except SyntaxError:  # It may be IPython's: `%` and `!` lines, or an indented cell.
        from IPython.core.inputtransformer2 import TransformerManager

        return ast.parse(
            TransformerManager().transform_cell(TRANSPARENT_MAGIC.sub("", source))
        ).body


def _split_imports(nodes: list[ast.stmt]) -> Iterator[ast.stmt]:
    """One name an import, so that an answer's `import math, matplotlib` loads only what it uses."""
    for node in nodes:
        if not isinstance(node, IMPORTS):
            yield node
            continue
        for alias in node.names:
            single = copy.copy(node)
            single.names = [alias]
            yield single


def _without_demos(node: ast.stmt) -> ast.stmt:
    """In `for LIMIT in (1, 15): practise(…)` the loop may matter to an answer, but not the call."""
    if isinstance(node, DEFINITIONS):
        return node
    for block in ("body", "orelse"):
        lines = getattr(node, block, [])
        for i, line in enumerate(lines):
            is_demo = isinstance(line, ast.Expr) and not names_in(line).changes
            lines[i] = ast.copy_location(ast.Pass(), line) if is_demo else _without_demos(line)
    return node


def _is_star_import(node: ast.stmt) -> bool:
    return isinstance(node, ast.ImportFrom) and node.names[0].name == "*"


def _is_stub(node: ast.stmt) -> bool:
    """A function with nothing in it but a docstring, `...`, `pass` or NotImplementedError."""
    return isinstance(node, ast.FunctionDef) and all(
        isinstance(line, ast.Pass)
        or (isinstance(line, ast.Expr) and isinstance(line.value, ast.Constant))
        or ast.unparse(line).startswith("raise NotImplementedError")
        for line in node.body
    )
