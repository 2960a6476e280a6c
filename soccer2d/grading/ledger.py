"""Reads and changes overrides.csv so that several markers and a spreadsheet lose no mark.

A spreadsheet saves the rows that it read when it was opened, and so erases those added since. So
each mark is first written in a journal, and a title of the sheet says which entry it has reached.
The later entries are applied again. If the sheet has a different new mark for the same answer, the
sheet's mark counts, and the other is kept as a conflict until somebody chooses.

The journal is an SQLite file, whose lock also makes the processes take turns.
"""

import contextlib
import sqlite3
import time
from collections import defaultdict
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple

from soccer2d import Soccer2dError
from soccer2d.grading.overrides import BLANK, Key, Override, Overrides, OverrideSheet, Scope

FORMAT_VERSION = 1
SHEET = "overrides.csv"
JOURNAL = "overrides.journal"
PATIENCE = 30  # s to wait for another process
READING_TIME = 300  # s for which an answer that one marker has open is not offered to another
OUTDATED = Override(-1.0, "outdated")  # As a rival, it says that the answer has changed since.
TABLES = (
    "entries (number INTEGER PRIMARY KEY, student, item, old_points, old_comment, points, comment,"
    " is_conflict)",
    "comments (item, slot, text, PRIMARY KEY (item, slot))",
    "readers (tab PRIMARY KEY, student, time)",
)


class Entry(NamedTuple):
    """One change. In a conflict, `old` is the mark that does not count."""

    key: Key
    old: Override
    new: Override
    is_conflict: bool = False


class Standing(NamedTuple):
    """The mark that counts for one answer, and any that are in conflict with it."""

    mark: Override = BLANK
    rivals: tuple[Override, ...] = ()

    @property
    def choices(self) -> list[Override]:
        """The marks that somebody has given, first the one that counts."""
        return [self.mark, *(rival for rival in self.rivals if rival != OUTDATED)]


class Marks(NamedTuple):
    """All that has been given by hand."""

    overrides: Overrides
    conflicts: dict[Key, tuple[Override, ...]]
    is_sheet_behind: bool = False  # It could not be written, so some are only in the journal.

    def standing(self, key: Key) -> Standing:
        """Return how that student's item stands."""
        mark = self.overrides.get(key[0], {}).get(key[1], BLANK)
        return Standing(mark, self.conflicts.get(key, ()))


class Ledger:
    """The hand-given marks of one marks folder."""

    def __init__(self, out: Path, scope: Scope) -> None:
        self._sheet, self._journal, self._scope = out / SHEET, out / JOURNAL, scope

    def read(self) -> Marks:
        """Return the marks, and put back in the sheet those that it has lost."""
        if not self._journal.exists():
            return Marks(OverrideSheet(self._sheet, self._scope).overrides(), {})
        while True:
            with self._locked() as journal:
                sheet, is_behind = self._merged(journal)
                if journal.total_changes:  # A new conflict must be safe before the sheet moves on.
                    continue
                marks = Marks(sheet.overrides(), _conflicts(journal, sheet))
                try:
                    if not is_behind or sheet.save(_last_number(journal)):
                        return marks
                except OSError:  # On Windows, a spreadsheet locks the file that it has open.
                    return marks._replace(is_sheet_behind=True)

    def give(self, key: Key, mark: Override, seen: Standing | None) -> bool:
        """Save the mark. Return False if it is in conflict with one that the marker has not seen.

        `seen` is what the marker had in front of them, or None if that has changed since.
        """
        with self._locked() as journal:
            sheet, _ = self._merged(journal)
            now = Standing(sheet.get(key), _conflicts(journal, sheet).get(key, ()))
            is_conflict = now != seen and now != Standing() and mark != now.mark
            if is_conflict:
                _append(journal, Entry(key, mark, now.mark, is_conflict=True))
            elif now == seen or mark != now.mark:
                _append(journal, Entry(key, now.mark, mark))
        self.read()
        return not is_conflict

    def doubt(self, keys: Collection[Key]) -> None:
        """Note that these answers have changed, so that any marks for them need another look."""
        marks = self.read()
        if marked := [key for key in keys if marks.standing(key).mark.points is not None]:
            with self._locked() as journal:
                sheet, _ = self._merged(journal)
                for key in marked:
                    _append(journal, Entry(key, OUTDATED, sheet.get(key), is_conflict=True))

    def comments(self, item: str) -> dict[int, str]:
        """Return the item's reusable comments by slot. A comment keeps its slot, and so its key."""
        with self._locked() as journal:
            return _comments(journal, item)

    def keep_comment(self, item: str, text: str) -> None:
        """Make the comment reusable for that item, by all markers."""
        with self._locked() as journal:
            if text not in (kept := _comments(journal, item)).values():
                slot = min({*range(len(kept) + 1)} - kept.keys())
                journal.execute("INSERT INTO comments VALUES (?, ?, ?)", (item, slot, text))

    def forget_comment(self, item: str, text: str) -> None:
        """Stop offering the comment. The students who were given it keep it."""
        with self._locked() as journal:
            journal.execute("DELETE FROM comments WHERE item = ? AND text = ?", (item, text))

    def claim(self, tab: str, students: list[str]) -> str:
        """Return the first of these students whom no other tab has open, or else the first."""
        with self._locked() as journal:
            journal.execute("DELETE FROM readers WHERE time < ?", (time.time() - READING_TIME,))
            others = journal.execute("SELECT student FROM readers WHERE tab != ?", (tab,))
            taken = {student for (student,) in others}
            free = next((student for student in students if student not in taken), students[0])
            journal.execute("REPLACE INTO readers VALUES (?, ?, ?)", (tab, free, time.time()))
            return free

    def _merged(self, journal: sqlite3.Connection) -> tuple[OverrideSheet, bool]:
        """Return the sheet with the entries that it lacks, and whether its file is behind."""
        sheet, last = OverrideSheet(self._sheet, self._scope), _last_number(journal)
        reached = sheet.revision if sheet.revision <= last else 0  # Or it is another journal's.
        unseen = defaultdict(list)
        for entry in _entries(journal, "number > ?", reached):
            unseen[entry.key].append(entry)
        for key, entries in unseen.items():
            typed, latest = sheet.get(key), entries[-1].new
            if not any(typed in (entry.old, entry.new) for entry in entries):
                _append(journal, Entry(key, latest, typed, is_conflict=True))
            elif typed != latest:
                sheet.put(key, latest)
        return sheet, bool(unseen)

    @contextlib.contextmanager
    def _locked(self) -> Iterator[sqlite3.Connection]:
        try:
            if not self._journal.exists():  # SQLite itself would not let a group write to it.
                self._journal.touch()
            with (
                contextlib.closing(sqlite3.connect(self._journal, timeout=PATIENCE)) as journal,
                journal,
            ):
                journal.execute("BEGIN IMMEDIATE")
                [version] = journal.execute("PRAGMA user_version").fetchone()
                if version > FORMAT_VERSION:
                    raise Soccer2dError(f"{self._journal} is from a newer soccer2d: upgrade.")
                if not version:
                    for table in TABLES:
                        journal.execute(f"CREATE TABLE {table}")
                    journal.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
                yield journal
        except sqlite3.Error as error:
            raise Soccer2dError(
                f"{self._journal} cannot be used ({error}). If it is damaged, move it away:"
                f" the marks in {SHEET} stay."
            ) from None


def _append(journal: sqlite3.Connection, entry: Entry) -> None:
    values = (*entry.key, *entry.old, *entry.new, entry.is_conflict)
    journal.execute("INSERT INTO entries VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", values)


def _entries(journal: sqlite3.Connection, condition: str, *values: object) -> list[Entry]:
    rows = journal.execute(f"SELECT * FROM entries WHERE {condition} ORDER BY number", values)
    return [Entry(row[1:3], Override(*row[3:5]), Override(*row[5:7]), bool(row[7])) for row in rows]


def _last_number(journal: sqlite3.Connection) -> int:
    return int(journal.execute("SELECT max(number) FROM entries").fetchone()[0] or 0)


def _comments(journal: sqlite3.Connection, item: str) -> dict[int, str]:
    query = "SELECT slot, text FROM comments WHERE item = ? ORDER BY slot"
    return dict(journal.execute(query, (item,)).fetchall())


def _conflicts(
    journal: sqlite3.Connection, sheet: OverrideSheet
) -> dict[Key, tuple[Override, ...]]:
    """A conflict is over once somebody gives a mark again, or changes the sheet's row."""
    disputed = "(student, item) IN (SELECT student, item FROM entries WHERE is_conflict)"
    latest: dict[Key, list[Entry]] = {}
    for entry in _entries(journal, disputed):
        latest[entry.key] = [*latest.get(entry.key, ()), entry] if entry.is_conflict else []
    return {
        key: tuple(dict.fromkeys(one.old for one in entries if one.old != entries[-1].new))
        for key, entries in latest.items()
        if entries and entries[-1].new == sheet.get(key)
    }
