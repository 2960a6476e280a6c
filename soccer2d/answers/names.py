"""Which global names a statement sets, changes and reads."""

import ast
import dis
from collections.abc import Iterator
from types import CodeType
from typing import NamedTuple

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)


class Names(NamedTuple):
    sets: frozenset[str]  # Whatever they held before no longer matters.
    changes: frozenset[str]  # As in `x += 1`, `x[0] = 1`, `x.append(1)` or `if …: x = 1`.
    reads_now: frozenset[str]
    reads_later: frozenset[str]  # When a function that it defines is called.


def names_in(node: ast.stmt) -> Names:
    """Raises SyntaxError for what parses but cannot run, such as `return` outside a function."""
    code = compile(ast.Module([node], []), "<cell>", "exec")
    stored = _operands(code, "STORE_NAME", "STORE_GLOBAL", "DELETE_NAME")
    now = _operands(code, "LOAD_NAME", "LOAD_GLOBAL")
    later = frozenset().union(*(_operands(c, "LOAD_GLOBAL", "LOAD_NAME") for c in _inner(code)))
    if isinstance(node, (*DEFINITIONS, *IMPORTS)):
        return Names(stored, frozenset(), now, later)
    changed = frozenset(_changed_in_place(node))
    if isinstance(node, ast.Assign | ast.AnnAssign):
        return Names(stored, changed, now | later, later)
    return Names(frozenset(), stored | changed, now | later, later)


def _operands(code: CodeType, *operations: str) -> frozenset[str]:
    return frozenset(op.argval for op in dis.get_instructions(code) if op.opname in operations)


def _inner(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from _inner(constant)


def _changed_in_place(statement: ast.stmt) -> Iterator[str]:
    for node in ast.walk(statement):
        match node:
            case ast.Expr(ast.Call(ast.Attribute(owner))):
                pass
            case ast.Attribute(owner, ctx=ast.Store()) | ast.Subscript(owner, ctx=ast.Store()):
                pass
            case _:
                continue
        while isinstance(owner, ast.Attribute | ast.Subscript):
            owner = owner.value
        if isinstance(owner, ast.Name):
            yield owner.id
