"""Plays two teams in pairs of matches until the sequential test is settled."""

import contextlib
import dataclasses
import itertools
from collections.abc import Generator, Iterator
from concurrent.futures import Executor
from pathlib import Path

from soccer2d import Soccer2dError
from soccer2d.match.comparison.report import PAGE, Comparison, Pair, lead
from soccer2d.match.comparison.sequential import LARGEST_BUDGET, Design, Look
from soccer2d.match.fixture import Fixture, Played
from soccer2d.match.journal import Journal, usual_folder
from soccer2d.match.pages import write_page
from soccer2d.match.run import Contender, Planned, play_missing
from soccer2d.match.versions import digest, library_version
from soccer2d.model.calls import Side

JOURNAL = "comparison.json"
REPLAYS = 4  # The first matches keep theirs. They are not chosen, so they are a fair sample.


class Experiment:
    """A comparison and its folder. It goes on from the matches that are saved there.

    Pair k has the seed + k. Head to head, its two matches have the teams on opposite sides.
    Against a third team, `new` and `old` play one each on the same side, which changes with k.
    """

    def __init__(
        self,
        new: Contender,
        old: Contender,
        against: Contender | None,
        design: Design,
        *,
        seed: int | None = None,
        on_rcssserver: bool = False,
        folder: Path | None = None,
    ) -> None:
        self.new, self.old, self.against, self.design = new, old, against, design
        self.teams = (new.name, old.name)
        if new.name == old.name:
            self.teams = (f"{new.name} (new)", f"{old.name} (old)")
        self._contenders = [new, old, against] if against else [new, old]
        library = library_version()
        settings = {
            "teams": [team.version() for team in self._contenders],
            "soccer2d_code": library,
            "cycles": design.cycles,
            "server": "rcssserver" if on_rcssserver else "embedded",
            "budget": design.budget,
        }
        self.folder = folder or _unfinished_folder(digest(settings, seed))
        self.journal = Journal(self.folder / JOURNAL, settings, seed)
        first = Fixture(new.recipe, old.recipe, self.journal.seed, design.cycles)
        self._first = dataclasses.replace(
            first, on_rcssserver=on_rcssserver, keep_measures=True, library=library
        )
        self._left_out: set[int] = set()  # The matches that the machine could not play.
        self._looks: list[Look] = []
        self._batches = 0  # How many have been looked at.
        self._take_looks()

    @property
    def is_over(self) -> bool:
        """Whether the test is settled, or the budget is used up."""
        settled = bool(self._looks) and self.design.is_settled(self._looks[-1])
        return settled or self._batches == len(self.design.schedule)

    def play(self, executor: Executor, up_to: int = LARGEST_BUDGET) -> Generator[Look | None]:
        """Play until it is over, or has that many matches. After each, yield any new look."""
        matches = 0 if self.is_over else min(up_to, self.design.budget)
        plan = {key: self._plan(key) for key in range(matches)}
        keys = play_missing(plan, self._contenders, self.journal, executor, self._keep)
        with contextlib.closing(keys):
            for key in keys:
                if key not in self.journal.outcomes:
                    self._left_out.add(key)
                yield self._take_looks()
                if self.is_over:
                    return

    def comparison(self) -> Comparison | None:
        """Return what was known at the latest look, or None before the first."""
        if not self._looks:
            return None
        pairs = self.design.schedule[self._batches - 1]
        return Comparison(
            self.teams,
            self.against.name if self.against else None,
            self.journal.seed,
            self.design,
            [*self._looks],
            [*self._pairs(pairs)],
            sum(key < 2 * pairs for key in self._left_out),
            self.folder,
        )

    def finish(self) -> Comparison:
        """Write the page into the folder, and return the comparison."""
        if not (comparison := self.comparison()):
            raise Soccer2dError("Too few matches could be played to compare the teams.")
        page = write_page(self.folder / PAGE, comparison.as_page())
        return dataclasses.replace(comparison, page=page)

    def _plan(self, key: int) -> Planned:
        pair, is_second = divmod(key, 2)
        if self.against:
            ours, theirs, swapped = self.old if is_second else self.new, self.against, pair % 2
        else:
            ours, theirs, swapped = self.new, self.old, is_second
        left, right = (theirs, ours) if swapped else (ours, theirs)
        names = (self.teams[is_second], theirs.name) if self.against else self.teams
        fixture = dataclasses.replace(
            self._first,
            left=left.recipe,
            right=right.recipe,
            seed=self._first.seed + pair,
            keep_replay=key < REPLAYS,
            replay_names=names[::-1] if swapped else names,
        )
        return Planned(fixture, (ours.name, theirs.name), Side.RIGHT if swapped else Side.LEFT)

    def _keep(self, key: int, played: Played) -> str:
        if not played.replay:
            return ""
        page = write_page(self.folder / "replays" / f"match-{key + 1}.html", played.replay)
        return page.relative_to(self.folder).as_posix()

    def _take_looks(self) -> Look | None:
        """Look after each batch that is complete, and return the last of these new looks.

        Batches are taken in the order of their seeds. If matches counted in the order in which they
        end, quick ones would count first, and the verdict would depend on the number of workers.
        """
        look, known = None, self.journal.outcomes.keys() | self._left_out
        while not self.is_over:
            pairs = self.design.schedule[self._batches]
            if not known.issuperset(range(2 * pairs)):
                break
            values = [lead(pair, bool(self.against)) for pair in self._pairs(pairs)]
            if len(values) > 1:
                self._looks.append(look := self.design.look(self._batches, values))
            self._batches += 1
        return look

    def _pairs(self, count: int) -> Iterator[Pair]:
        outcomes = self.journal.outcomes
        for key in range(0, 2 * count, 2):
            if key in outcomes and key + 1 in outcomes:
                yield outcomes[key], outcomes[key + 1]


def _unfinished_folder(name: str) -> Path:
    """The same comparison finds its folder again after an interruption, but not once it is over."""
    parent = usual_folder()
    folders = (parent / f"compare-{name}-{n}" for n in itertools.count(1))
    return next(folder for folder in folders if not (folder / PAGE).exists())
