"""Lets an object be copied or pickled although it keeps views of its own tables.

A row, a column, a `reader` and a `writer` all point into a table's memory. Python would copy each
of them on its own, or not at all, and the copy would then write to one place and read from another.
"""

from typing import Any


class HoldsViews:
    """Set every view in `_make_views`, and call `_open_views` once the tables exist."""

    def _make_views(self) -> None:
        raise NotImplementedError

    def _open_views(self) -> None:
        before = set(vars(self))
        self._make_views()
        self._view_names = vars(self).keys() - before | {"_view_names"}

    def __getstate__(self) -> dict[str, Any]:
        return {name: part for name, part in vars(self).items() if name not in self._view_names}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._open_views()
