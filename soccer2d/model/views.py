"""Lets an object be copied or pickled although it keeps views of its own tables.

A row, a column, a `reader` and a `writer` all point into a table's memory. Python would copy each
of them on its own, or not at all, and the copy would then write to one place and read from another.
"""

from typing import Any

_view_names: dict[type, set[str]] = {}


class HoldsViews:
    """Set every view in `_make_views`, and call that once the tables exist.

    Only copying calls `vars`, since Python finds an object's attributes more slowly after that.
    """

    def _make_views(self) -> None:
        raise NotImplementedError

    def __getstate__(self) -> dict[str, Any]:
        kind, parts = type(self), vars(self)
        if kind not in _view_names:  # They are the parts that `_make_views` replaces in a twin.
            twin = object.__new__(kind)
            HoldsViews.__setstate__(twin, parts)
            _view_names[kind] = {name for name in parts if getattr(twin, name) is not parts[name]}
        return {name: part for name, part in parts.items() if name not in _view_names[kind]}

    def __setstate__(self, state: dict[str, Any]) -> None:
        for name, part in state.items():
            setattr(self, name, part)
        self._make_views()
