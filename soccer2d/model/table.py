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
import functools
import itertools
import operator
import struct
from collections.abc import Callable, Iterator, Sequence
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
    """Make `cls` a dataclass of floats, ints, bools and parts that can also be a table's rows."""
    schema: Any = dataclasses.dataclass(slots=True)(cls)
    columns = {field.name: _storage(field) for field in dataclasses.fields(schema)}
    members: dict[str, Any] = {
        name: member
        for name in dir(schema)
        if isinstance(member := getattr(schema, name), property)
    }
    fields = np.dtype(list(columns.items()), align=True)
    members |= {name: _column(fields, index) for index, name in enumerate(columns)}
    members |= {"__module__": cls.__module__, "__qualname__": f"{cls.__name__}.Row"}
    members |= {"__slots__": (), "schema": schema, "__repr__": _show_row}
    schema.Row = type("Row", (np.void,), members)
    schema.dtype = np.dtype((schema.Row, fields))
    return cast(type[Row], schema)


def part(kind: type, *shape: int) -> Any:
    """Declare a field that is itself a record, or an array of that shape of records or numbers."""
    default = table(kind, 1)[0] if hasattr(kind, "Row") else np.array(kind())
    storage = np.dtype((default.dtype, shape))
    return dataclasses.field(default_factory=lambda: default, metadata={"storage": storage})


def table(schema: type[Row], length: int) -> Table[Row]:
    """A table whose rows all hold the record's default values."""
    return table_of(schema, [schema()] * length)


def table_of(schema: type[Row], records: Sequence[Row]) -> Table[Row]:
    """A table that holds a copy of each record."""
    dtype = cast(Any, schema).dtype
    rows = [tuple([getattr(record, name) for name in dtype.names]) for record in records]
    return cast("Table[Row]", np.array(rows, dtype))


def row_of(record: Row) -> Row:
    """Return a copy of a plain record as a table's row. It is the opposite of `snapshot`."""
    schema: Any = type(record)
    try:
        packed = _layout(schema).pack(*_values_of(schema)(record))
    except struct.error as error:
        raise ValueError(f"{record!r} does not fit in a row: {error}") from None
    return cast(Row, np.frombuffer(bytearray(packed), schema.dtype)[0])


def row_bytes(row: Any) -> bytes:
    """Return a copy of a row's memory, in a third of the time that NumPy's `tobytes` takes."""
    return b"".join((row,))


def row_packer(schema: type) -> Callable[..., bytes]:
    """Return a function that takes a value for each field, and returns the row's bytes."""
    return _layout(schema).pack


def table_from(schema: type[Row], rows: Any) -> Table[Row]:
    """Return a table that lives in those bytes."""
    return cast("Table[Row]", np.frombuffer(rows, schema.dtype))  # type: ignore[attr-defined]


def blank_table(schema: type[Row], length: int) -> Table[Row]:
    """A table of unset rows, for code that goes on to write every field."""
    return cast("Table[Row]", np.empty(length, cast(Any, schema).dtype))


def snapshot(row: Row) -> Row:
    """Copy a row that has no parts into a plain dataclass, which Python reads far faster."""
    schema = cast(Any, row).schema
    copy: Row = schema(*_layout(schema).unpack(cast(Any, row)))
    return copy


def snapshots(rows: Table[Row]) -> list[Row]:
    """Return a `snapshot` of each row."""
    stored: Any = rows
    schema = stored.dtype.type.schema
    return list(itertools.starmap(schema, _layout(schema).iter_unpack(stored.tobytes())))


def reader(rows: Table[Row]) -> Callable[[], Row]:
    """Return a function that takes a `snapshot` of the first row, in a third of the time."""
    schema = cast(Any, rows).dtype.type.schema
    unpack, memory = _layout(schema).unpack_from, bytes_of(rows)
    return lambda: schema(*unpack(memory))


def writer(rows: Table[Row]) -> Callable[..., None]:
    """Return a function that takes a value for each field, and writes them to the first row."""
    schema = cast(Any, rows).dtype.type.schema
    return functools.partial(_layout(schema).pack_into, bytes_of(rows), 0)


def bytes_of(rows: Table[Any]) -> memoryview:
    """Return the memory that holds the table. To write to it is to write to the table."""
    return memoryview(cast(Any, rows).view(np.uint8))


@functools.cache
def _layout(schema: Any) -> struct.Struct:
    """How a row lies in memory. `struct` reads and writes it far faster than NumPy does."""
    codes = "".join(schema.dtype[name].char for name in schema.dtype.names)
    return struct.Struct(f"{codes}{schema.dtype.itemsize - struct.calcsize(codes)}x")


@functools.cache
def _values_of(schema: Any) -> Callable[[Any], tuple[Any, ...]]:
    return operator.attrgetter(*schema.dtype.names)


def _show_row(row: Any) -> str:
    return repr(row.schema(*row.item()))


def _storage(field: Any) -> Any:
    plain = (kind for kind in (bool, int, float) if issubclass(field.type, kind))
    return field.metadata["storage"] if field.metadata else next(plain)


def _column(fields: Any, index: int) -> property:
    """Return the attribute for one field of a row. A plain number is read by `struct`."""
    storage, offset = fields.fields[fields.names[index]]

    def write(row: Any, value: Any) -> None:
        row[index] = value

    if storage.kind == "V":  # A part, which must stay a view of the table.
        return property(operator.itemgetter(index), write)
    unpack = struct.Struct(f"{offset}x{storage.char}").unpack_from
    return property(lambda row: unpack(row)[0], write)
