"""Arrays of records, which Python and compiled code both read as `players[3].stamina`.

>>> @record
... class Runner:
...     metres: float = 0.0
>>> runners = table(Runner, 2)
>>> runners[1].metres += 1.5
>>> runners["metres"].tolist(), snapshot(runners[1])
([0.0, 1.5], Runner(metres=1.5))
"""

import dataclasses
from collections.abc import Iterator, Sequence
from typing import Any, Protocol, Self, TypeVar, cast, dataclass_transform, overload

import numpy as np
from numpy.typing import NDArray

Row = TypeVar("Row")
Read = TypeVar("Read", covariant=True)


class Table(Protocol[Read]):
    """What we use of a NumPy structured array. An index gives a row, a name gives a column."""

    @overload
    def __getitem__(self, index: int, /) -> Read: ...
    @overload
    def __getitem__(self, index: slice | NDArray[Any], /) -> Self: ...
    @overload
    def __getitem__(self, index: str | list[str], /) -> NDArray[Any]: ...
    def __setitem__(self, index: int | slice | str, value: Any, /) -> None: ...
    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[Read]: ...
    def copy(self) -> Self: ...
    def tolist(self) -> list[tuple[Any, ...]]: ...


@dataclass_transform()
def record(cls: type[Row]) -> type[Row]:
    """Make `cls` a dataclass of floats, ints and bools that can also be the rows of a table."""
    schema: Any = dataclasses.dataclass(slots=True)(cls)
    columns = {field.name: _storage(field.type) for field in dataclasses.fields(schema)}
    members: dict[str, Any] = {
        name: member
        for name in dir(schema)
        if isinstance(member := getattr(schema, name), property)
    }
    members |= {name: _column(index, columns[name]) for index, name in enumerate(columns)}
    members |= {"__module__": cls.__module__, "__qualname__": f"{cls.__name__}.Row"}
    members |= {"__slots__": (), "schema": schema, "__repr__": lambda row: repr(snapshot(row))}
    schema.Row = type("Row", (np.void,), members)
    schema.dtype = np.dtype((schema.Row, np.dtype(list(columns.items()), align=True)))
    return cast(type[Row], schema)


def table(schema: type[Row], length: int) -> Table[Row]:
    """A table whose rows all hold the record's default values."""
    return table_of(schema, [schema()] * length)


def table_of(schema: type[Row], records: Sequence[Row]) -> Table[Row]:
    """A table that holds a copy of each record."""
    dtype = cast(Any, schema).dtype
    rows = [tuple([getattr(record, name) for name in dtype.names]) for record in records]
    return cast(Table[Row], np.array(rows, dtype))


def blank_table(schema: type[Row], length: int) -> Table[Row]:
    """A table of unset rows, for code that goes on to write every field."""
    return cast(Table[Row], np.empty(length, cast(Any, schema).dtype))


def snapshot(row: Row) -> Row:
    """Copy a row into a plain dataclass, whose fields Python reads ten times faster."""
    stored: Any = row
    return cast(Row, stored.schema(*stored.item()))


def _storage(annotation: Any) -> type:
    return next(kind for kind in (bool, int, float) if issubclass(annotation, kind))


def _column(index: int, kind: type) -> property:
    return property(lambda row: kind(row[index]), lambda row, value: row.__setitem__(index, value))
