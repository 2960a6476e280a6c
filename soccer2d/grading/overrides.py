"""overrides.csv: the instructor's own marks. We make it once, and from then on only read it."""

import re
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from soccer2d import Soccer2dError
from soccer2d.grading.intake import Student, pick
from soccer2d.grading.spreadsheets import number_in, read_sheet
from soccer2d.logs.sheets import write_sheet

HEADER = ["student", "item", "points", "comment"]
SPECIAL = ("adjustment", "late", "score")


class Override(NamedTuple):
    points: float | None  # None for a mere comment.
    comment: str


Overrides = dict[str, dict[str, Override]]  # By the student's label, then by the item.


def read_overrides(path: Path, students: list[Student], items: Collection[str]) -> Overrides:
    if not path.exists():
        write_sheet(path, [HEADER])
    rows = [[cell.strip() for cell in row] for row in read_sheet(path).rows]
    titles = [[cell.casefold() for cell in row] for row in rows]
    start = next((i for i, row in enumerate(titles) if {*HEADER[:3]} <= {*row}), None)
    if start is None:
        raise Soccer2dError(f"{path} needs a row with the titles {', '.join(HEADER)}.")
    overrides: Overrides = {}
    for line, row in enumerate(rows[start + 1 :], start=start + 2):
        cells = dict.fromkeys(HEADER, "") | dict(zip(titles[start], row, strict=False))
        try:
            if any(row[len(titles[start]) :]):
                raise Soccer2dError("It has more cells than titles: is a comma not in quotes?")
            if cells["points"] or cells["comment"]:
                _add(overrides, cells, students, items)
        except Soccer2dError as error:
            raise Soccer2dError(f"Row {line} of {path}: {error}") from None
    return overrides


def _add(
    overrides: Overrides, cells: dict[str, str], students: list[Student], items: Collection[str]
) -> None:
    if re.search("[\udc80-\udcff]", "".join(cells.values())):
        raise Soccer2dError("It is not in UTF-8: save the sheet as CSV UTF-8.")
    student = pick(students, cells["student"].removeprefix("'"))
    item = next((i for i in (*items, *SPECIAL) if i.casefold() == cells["item"].casefold()), None)
    points = number_in(cells["points"])
    if item is None:
        raise Soccer2dError(f"{cells['item']!r} is no column, nor one of {', '.join(SPECIAL)}.")
    if cells["points"] and points is None:
        raise Soccer2dError(f"{cells['points']!r} is not a number.")
    if item in overrides.setdefault(student.label, {}):
        raise Soccer2dError(f"{student.label} has an earlier row for {item}: keep one of the two.")
    overrides[student.label][item] = Override(points, cells["comment"])
