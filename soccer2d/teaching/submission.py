"""One student's notebooks, and which of them holds each answer."""

from dataclasses import dataclass, field
from pathlib import Path

from soccer2d import Soccer2dError
from soccer2d.answers.cells import find_notebooks, read_cells
from soccer2d.answers.reader import Notebook


@dataclass
class Submission:
    notebooks: list[Notebook]  # The oldest first.
    unreadable: list[str] = field(default_factory=list)  # One sentence for each such file.

    @classmethod
    def read(cls, folder: Path) -> "Submission":
        submission = cls([])
        for path in find_notebooks(folder):
            try:
                submission.notebooks.append(Notebook(path.name, read_cells(path)))
            except Soccer2dError as error:
                submission.unreadable.append(f"{path.relative_to(folder).as_posix()} {error}")
        return submission

    def notebook_with(self, name: str) -> Notebook | None:
        """The newest in which the exercise has been started, so a spare starter does no harm."""
        return next((book for book in reversed(self.notebooks) if book.has_answer(name)), None)

    def syntax_error(self, name: str) -> str | None:
        return next(
            filter(None, (book.syntax_error(name) for book in reversed(self.notebooks))), None
        )
