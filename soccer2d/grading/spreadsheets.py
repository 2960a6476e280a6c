"""Reads CSV as spreadsheets save it, and can write it back in the same form."""

import codecs
import csv
import io
import math
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from soccer2d import Soccer2dError

MAX_BYTES = 50_000_000
DELIMITERS = ",;\t"
NUMBER = re.compile(r"[-+]?(\d+([.,]\d*)?|[.,]\d+)([eE][-+]?\d+)?")


@dataclass
class Sheet:
    rows: list[list[str]]
    delimiter: str
    marked: bool  # With a byte-order mark.

    def write(self, path: Path) -> None:
        text = io.StringIO()
        csv.writer(text, delimiter=self.delimiter).writerows(self.rows)
        path.write_bytes(
            text.getvalue().encode("utf-8-sig" if self.marked else "utf-8", "surrogateescape")
        )


def read_sheet(path: Path) -> Sheet:
    """Bytes that are not UTF-8, such as Excel's accents, are carried through as they are."""
    if path.stat().st_size > MAX_BYTES:
        raise Soccer2dError(f"{path} is over {MAX_BYTES // 1_000_000} MB, too big for a class.")
    data = path.read_bytes()
    if b"\0" in data:
        raise Soccer2dError(f"{path} is a workbook or UTF-16: save it as CSV UTF-8.")
    text = re.sub(r"\Asep=.\r?\n", "", data.decode("utf-8-sig", "surrogateescape"))
    try:
        ways = {d: list(csv.reader(io.StringIO(text, newline=""), delimiter=d)) for d in DELIMITERS}
    except csv.Error as error:
        raise Soccer2dError(f"{path} is not CSV: {error}.") from None
    # The right one cuts the most rows into as many cells as the others, and those into the most.
    delimiter = max(DELIMITERS, key=lambda d: _evenness(ways[d]))
    return Sheet(ways[delimiter], delimiter, data.startswith(codecs.BOM_UTF8))


def number_in(cell: str) -> float | None:
    """With a decimal point or a decimal comma.

    >>> number_in(" 2,5 "), number_in("−1"), number_in("n/a")
    (2.5, -1.0, None)
    """
    text = cell.strip().replace("−", "-")
    value = float(text.replace(",", ".")) if NUMBER.fullmatch(text) else math.inf
    return value if math.isfinite(value) else None


def _evenness(rows: list[list[str]]) -> tuple[int, int]:
    widths = [len(row) for row in rows[:50] if len(row) > 1]
    return max(((widths.count(width), width) for width in widths), default=(0, 0))


def folded(name: str) -> str:
    """The same for names that look the same, whatever their case, accents' coding and spaces."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
