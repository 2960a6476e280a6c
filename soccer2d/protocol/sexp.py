"""The bracketed lists in which the server speaks."""

import re
from collections.abc import Iterator
from typing import Any

# A quoted string may hold brackets. A stray quote is a token too, so that it can be refused.
TOKEN = re.compile(r'"[^"]*"|[()"]|[^\s()"]+')


class ProtocolError(ValueError):
    """Text that does not follow the protocol."""


def expressions(text: str) -> Iterator[list[Any]]:
    """Each top-level list in turn, as nested lists of strings. Strings keep their quotes.

    >>> list(expressions('(say "a)b")(ear (off opp))'))
    [['say', '"a)b"'], ['ear', ['off', 'opp']]]
    """
    open_lists: list[list[Any]] = []
    for token in TOKEN.findall(text):
        if token == "(":
            open_lists.append([])
        elif not open_lists or token == '"':
            raise ProtocolError(f"unexpected {token!r}")
        elif token != ")":
            open_lists[-1].append(token)
        elif len(open_lists) == 1:
            yield open_lists.pop()
        else:
            closed = open_lists.pop()
            open_lists[-1].append(closed)
    if open_lists:
        raise ProtocolError("a bracket is left open")


def parse(text: str) -> list[Any]:
    """The first list in `text`."""
    for expression in expressions(text):
        return expression
    raise ProtocolError("the message is empty")


def by_name(items: list[Any]) -> dict[str, list[Any]]:
    """Index the named lists among `items`, such as `(speed 0.4 12)`, by their names."""
    named = (item for item in items if isinstance(item, list) and isinstance(item[0], str))
    return {item[0]: item[1:] for item in named}
