"""Says why a function is not in this kernel, and how to get it there."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from soccer2d.answers.cells import find_files, is_notebook
from soccer2d.answers.reader import Notebook
from soccer2d.teaching.colab import is_colab
from soccer2d.teaching.marking import Status, Verdict
from soccer2d.teaching.submission import Submission

RUN_ABOVE = "Runtime > Run before" if is_colab() else "Run > Run All Above Selected Cell"
HOW_TO_RESUME = f"To go on after a restart, choose {RUN_ABOVE}."


def explain_absence(verdict: Verdict, names: list[str], this: Notebook) -> str:
    """Return the verdict's report, unless it calls work "not started" that has been written."""
    if verdict.status is not Status.NOT_STARTED:
        return verdict.report
    if replaced := [name for name in names if this.has_answer(name)]:
        return (
            f"Your `{replaced[0]}` has been replaced, by an import or by an empty version that ran"
            " later. Run the cell with your own version again."
        )
    return "\n".join(not_run_yet(saved_but_not_run(names))) or verdict.report


def saved_beside() -> Submission:
    """Return the notebooks that are saved in the working folder, without its subfolders."""
    files = find_files(Path.cwd())
    return Submission.of(file for file in files if len(file.parts) == 1 or not is_notebook(file))


def saved_but_not_run(
    names: Iterable[str], read_saved: Callable[[], Submission] = saved_beside
) -> dict[str, str]:
    """Return the saved notebook that holds each of those functions, if any does."""
    if not (wanted := [*names]):
        return {}
    saved = read_saved()
    return {name: books[0].name for name in wanted if (books := saved.notebooks_with(name))}


def not_run_yet(places: dict[str, str]) -> Iterator[str]:
    """Yield a message for each notebook in a result of `saved_but_not_run`."""
    for book in dict.fromkeys(places.values()):
        names = [f"`{name}`" for name, place in places.items() if place == book]
        verb = "are" if names[1:] else "is"
        yield (
            f"{', '.join(names)} {verb} saved in {book}, but not run since the kernel started."
            f" {HOW_TO_RESUME}"
        )
