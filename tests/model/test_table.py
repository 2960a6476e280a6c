from hypothesis import given
from hypothesis import strategies as st

from soccer2d.model.table import (
    part,
    reader,
    record,
    row_bytes,
    row_of,
    snapshot,
    snapshots,
    table,
    writer,
)


@record
class Mixed:
    flag: bool = False
    metres: float = 0.0
    count: int = 0
    last: bool = True  # It is followed by padding.


@record
class Whole:
    one: Mixed = part(Mixed)
    many: object = part(Mixed, 3)
    grid: object = part(float, 2, 2)


@given(st.booleans(), st.floats(allow_nan=False), st.integers(-(2**31), 2**31 - 1), st.booleans())
def test_struct_and_numpy_read_and_write_the_same_bytes(flag, metres, count, last):
    rows, written = table(Mixed, 3), Mixed(flag, metres, count, last)
    writer(rows[1:])(flag, metres, count, last)
    assert reader(rows[1:])() == snapshot(rows[1]) == written
    assert snapshot(row_of(written)) == written
    assert row_bytes(rows[1]) == rows[1].tobytes()
    fields = [getattr(rows[1], name) for name in rows.dtype.names]
    assert fields == [*rows[1].item()] and [*map(type, fields)] == [bool, float, int, bool]
    assert snapshots(rows) == [Mixed(), written, Mixed()]
    assert snapshots(rows[::2]) == [Mixed(), Mixed()]


def test_parts_start_with_their_defaults_and_share_no_memory():
    first, second = table(Whole, 1), table(Whole, 1)
    first[0].one.metres, first[0].many[2].count, first[0].grid[1, 0] = 1.5, 7, 2.0
    assert reader(first["one"])() == Mixed(metres=1.5) and first["many"]["count"].sum() == 7
    assert first["grid"].tolist() == [[[0, 0], [2, 0]]]
    assert snapshots(second[0].many) == [Mixed()] * 3 and second[0].one.metres == 0


def test_a_row_shows_what_its_table_holds_now():
    rows = table(Whole, 1)
    row, one = rows[0], rows[0].one
    rows["one"]["count"] = 7
    assert one.count == 7 and "count=7" in repr(one) and repr(row).startswith("Whole(")
