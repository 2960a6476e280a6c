"""The statements that some answers need, ready to run in any process."""

import ast
import linecache
import traceback
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple


class Cell(NamedTuple):
    name: str  # Stands for the file in a traceback.
    source: str


class Statement(NamedTuple):
    cell: Cell
    node: ast.stmt


@dataclass(frozen=True)
class Program:
    statements: tuple[Statement, ...]

    @property
    def source(self) -> str:
        return "\n".join(ast.unparse(node) for _, node in self.statements)

    @property
    def bare_source(self) -> str:
        """Without docstrings."""
        tree = ast.parse(self.source)
        for node in ast.walk(tree):
            if isinstance(node, ast.FunctionDef) and ast.get_docstring(node) and node.body[1:]:
                del node.body[0]
        return ast.unparse(tree)

    def borrowed(self) -> set[str]:
        """The modules and names that it imports, and the attributes that it reads."""
        found = set()
        for node in (node for _, root in self.statements for node in ast.walk(root)):
            match node:
                case ast.ImportFrom(module, names):
                    found |= {module or "", *(f"{module}.{alias.name}" for alias in names)}
                case ast.alias(name) | ast.Attribute(attr=name):
                    found.add(name)
        return found

    def run(self, given: Mapping[str, Any]) -> tuple[dict[str, Any], list[str]]:
        """Run in fresh globals that start as `given`. Gives them, and the errors on the way.

        As in a notebook, a statement that fails does not keep the later ones from running.
        """
        scope, errors = {"__name__": "notebook", **given}, []
        for cell, node in self.statements:
            linecache.cache[cell.name] = (0, None, cell.source.splitlines(True), cell.name)
            try:
                exec(compile(ast.Module([node], []), cell.name, "exec"), scope)
            except (Exception, SystemExit) as error:
                errors.append(describe(error))
        return scope, errors


def describe(error: BaseException) -> str:
    """An error and the line of the student's code that it came from."""
    text = f"{type(error).__name__}: {error}"[:300]
    frames = [
        frame for frame in traceback.extract_tb(error.__traceback__) if "cell " in frame.filename
    ]
    return f"{text}, at `{frames[-1].line}` ({frames[-1].filename})" if frames else text
