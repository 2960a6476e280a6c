"""Fills in the instructor's own export from Canvas or Moodle. Only the one column changes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from soccer2d import Soccer2dError
from soccer2d.grading.grades import Grade
from soccer2d.grading.spreadsheets import Sheet, folded, number_in, read_sheet

ASSIGNMENT = re.compile(r".* \(\d+\)")  # In Canvas, a title and its id.
PARTICIPANT = re.compile(r"[^\d\s]\D*(\d+)")  # "Participant 12", in any language.
NAMES = ("Student", "LastName", "FirstName")
LOGINS = ("SIS User ID", "SIS Login ID")


@dataclass
class Person:
    row: list[str]
    id: str
    names: list[str]  # The first is the one to show.
    most: str  # The points possible, as the sheet writes them.


@dataclass
class Gradebook:
    sheet: Sheet
    column: int
    people: list[Person]

    def fill_in(self, grades: Sequence[Grade], path: Path) -> list[str]:
        """Gives what the instructor must look at before uploading."""
        owners = {grade.student.label: self._row_of(grade) for grade in grades}
        taken, notes = [id(person) for person in owners.values()], []
        for grade in grades:
            label, person = grade.student.label, owners[grade.student.label]
            if person is None or taken.count(id(person)) > 1:
                notes.append(f"No single row of the gradebook for: {label}")
            elif grade.score is None:
                notes.append(f"Not graded, so left as it was: {label}")
            elif (old := person.row[self.column].strip()).upper() == "EX":
                notes.append(f"Excused, so left as it was: {label}")
            else:
                new = person.row[self.column] = self._mark(grade.score, grade.max_score, person)
                if number_in(old) not in (None, number_in(new)):
                    notes.append(f"Changed from {old} to {new}: {label}")
        absent = (person for person in self.people if id(person) not in taken)
        notes += [f"No submission, so left as it was: {person.names[0]}" for person in absent]
        self.sheet.write(path)
        return notes

    def _row_of(self, grade: Grade) -> Person | None:
        """By the platform's id. A folder's name may be an id, a login or a name."""
        student = grade.student
        if student.id:
            found = [person for person in self.people if person.id == student.id]
        else:
            words = _words(student.name)
            found = [p for p in self.people if words in map(_words, [p.id, *p.names]) and words]
        return found[0] if len(found) == 1 else None

    def _mark(self, score: float, out_of: float, person: Person) -> str:
        """On the sheet's own scale, and with its own decimal sign."""
        most = number_in(person.most)
        text = f"{score * most / out_of if most and out_of else score:.2f}"
        comma = "," in person.most or (self.sheet.delimiter == ";" and "." not in person.most)
        return text.replace(".", ",") if comma else text


def read_gradebook(path: Path, column: str | None) -> Gradebook:
    sheet = read_sheet(path)
    width = max(map(len, sheet.rows), default=0)
    for row in filter(None, sheet.rows):  # A spreadsheet may drop empty cells at a row's end.
        row += [""] * (width - len(row))
    rows = [row for row in sheet.rows if any(cell.strip() for cell in row)]
    for start, row in enumerate(rows):
        titles, below = [cell.strip() for cell in row], rows[start + 1 :]
        if "ID" in titles and ("Student" in titles or "LastName" in titles):
            return _canvas(sheet, titles, below, column, path)
        if below and all(titles[:3]) and PARTICIPANT.fullmatch(below[0][0].strip()):
            return _moodle(sheet, titles, below, column, path)
    raise Soccer2dError(
        f"{path} is neither Canvas's gradebook, with the columns Student and ID, nor Moodle's"
        " grading worksheet, with identifiers such as `Participant 12` in its first column."
    )


def _canvas(
    sheet: Sheet, titles: list[str], rows: list[list[str]], wanted: str | None, path: Path
) -> Gradebook:
    assignments = [i for i, title in enumerate(titles) if ASSIGNMENT.fullmatch(title)]
    fixed = titles.index("Section") if "Section" in titles else titles.index("ID")
    column, ids = (
        _column(titles, wanted, assignments or [*range(fixed + 1, len(titles))], path),
        titles.index("ID"),
    )
    # The points possible are in a row that is nobody's. Its title is in the site's language.
    nobodys = (row[column] for row in rows if not row[ids].strip())
    most = next((cell for cell in nobodys if number_in(cell) is not None), "")
    names = [titles.index(title) for title in NAMES if title in titles]
    logins = [titles.index(title) for title in LOGINS if title in titles]
    people = [
        Person(
            row,
            _whole(row[ids]),
            [" ".join(row[i] for i in names), *(row[i] for i in logins)],
            most,
        )
        for row in rows
        if row[ids].strip()
    ]
    return Gradebook(sheet, column, people)


def _moodle(
    sheet: Sheet, titles: list[str], rows: list[list[str]], wanted: str | None, path: Path
) -> Gradebook:
    """Its titles are in the site's language. But the grade comes just before the maximum grade."""
    ids = [(row, found[1]) for row in rows if (found := PARTICIPANT.fullmatch(row[0].strip()))]
    values = [{number_in(row[i]) for row, _ in ids} for i in range(len(titles))]
    maxima = [i for i in range(2, len(titles)) if len(values[i]) == 1 and all(values[i])]
    guesses = [titles.index("Grade")] if "Grade" in titles else [i - 1 for i in maxima[-1:]]
    column = _column(titles, wanted, guesses, path)
    people = [
        Person(row, id, row[1:3], row[column + 1] if column + 1 in maxima else "")
        for row, id in ids
    ]
    return Gradebook(sheet, column, people)


def _column(titles: list[str], wanted: str | None, guesses: list[int], path: Path) -> int:
    found = guesses
    if wanted:
        names = [{title.casefold(), title.rpartition(" (")[0].casefold()} for title in titles]
        found = [i for i, own in enumerate(names) if wanted.strip().casefold() in own]
    if len(found) != 1:
        choices = ", ".join(repr(titles[i]) for i in (guesses or range(len(titles))))
        raise Soccer2dError(
            f"Say with --column which column of {path} is to be filled in: {choices}."
        )
    return found[0]


def _whole(cell: str) -> str:
    """A spreadsheet may have made 1234 into 1234.0."""
    return re.sub(r"[.,]0$", "", cell.strip())


def _words(name: str) -> list[str]:
    return sorted(re.findall(r"[^\W_]+", folded(name)))
