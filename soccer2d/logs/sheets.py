"""Writes CSV that a spreadsheet opens as it is meant."""

import csv
import io
from collections.abc import Iterable
from pathlib import Path
from typing import Any


def as_text(cell: Any) -> Any:
    """A spreadsheet runs text that starts like a formula, unless it has a quote in front.

    >>> as_text("=1+1"), as_text("Ada"), as_text(-2)
    ("'=1+1", 'Ada', -2)
    """
    risky = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if risky else cell


def write_sheet(path: Path, rows: Iterable[Iterable[Any]], escape: bool = True) -> None:
    sheet = io.StringIO()
    csv.writer(sheet).writerows(map(as_text, row) if escape else row for row in rows)
    text = sheet.getvalue()
    # Excel misreads accented names without a byte-order mark, and scripts trip over a needless one.
    path.write_bytes(text.encode("ascii" if text.isascii() else "utf-8-sig", "backslashreplace"))
