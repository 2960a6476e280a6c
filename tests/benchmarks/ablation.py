"""What each method is worth, by `compare`'s test. It writes the table of docs/algorithms.md.

    ablation.py FOLDER [--rows PATTERN] [--column veteran|own] [--stop-at N] [--jobs J]
                       [--scheduler ADDRESS]

A paper's method is judged twice: swapped into `veteran`, and in its own paper's team against the
plain version that it replaces. `veteran` is the host because its play never changes, so the results
stay true. Each cell plays until it has a verdict, or an interval within half a goal either way. The
cells take turns, and FOLDER/table.md is rewritten after each turn. You may stop at any time: every
interval in the table is valid, and the same command goes on.
"""

import argparse
import re
import sys
from dataclasses import replace
from pathlib import Path

from soccer2d import REFERENCE, VETERAN, Choice, Play, Soccer2dError, Squad, Vec
from soccer2d.cli.comparing import entry_of
from soccer2d.cli.matches import contender
from soccer2d.cli.teams import compile_for, find_team
from soccer2d.files import write_atomically
from soccer2d.match.comparison.experiment import Experiment
from soccer2d.match.comparison.sequential import Design
from soccer2d.match.executors import open_executor, usual_jobs
from soccer2d.model.compiled import kernel
from soccer2d.model.geometry import resize
from soccer2d.model.team import TeamError
from soccer2d.skills.packed_scene import pack
from soccer2d.skills.passing.direct import direct_passes
from soccer2d.skills.roll import Roll
from soccer2d.skills.through_pass import through_passes
from soccer2d.skills.valuation.interception_odds import arrival_odds
from soccer2d.skills.valuation.place_value import expected_value
from soccer2d.team.basics import BASICS
from soccer2d.team.learned import Learned
from soccer2d.team.named import LEARNED, PLAYBOOKS
from soccer2d.team.papers import ALICE, ITANDROIDS, MIRG, RITON, ZIZIPHUS
from soccer2d.world.possession import automaton

WITHIN = 0.5  # Goals a match.
BUDGET = 768  # Matches. The last interval is then under half a goal wide, up to a spread of 2.4.
# We cannot tell beforehand whether a cell needs 12 matches or 700. So each doubling of the matches
# gets an equal share of the error rate.
SPENDING = ((0.0, 0.0), *((2 ** (k - 7), (k + 0.1) / 7.1) for k in range(8)))
DESIGN = Design(BUDGET, WITHIN, spending=SPENDING)
TURNS = (12, 24, 36, 48, 72, 96, 144, 192, 288, 384, BUDGET)  # Each cell's matches after each turn.
COLUMNS = ("veteran", "own")
VERDICTS = {"better": "helps", "worse": "hurts"}


@kernel
def appraise(scene, target, speed, cycles):
    roll = Roll(scene.ball, resize(target - scene.ball, speed), cycles, scene.ball_decay)
    odds = arrival_odds(scene, roll, 0.0)
    return expected_value(scene, Choice(0.0, Play.PASS, target, speed, odds, cycles, 0)), odds


def on_our_scale(finder):
    """Return a finder that offers only this one's favourite, scored as the basics score theirs."""

    def find(scene, weights, *more):
        if not (choices := finder(scene, weights, *more)):
            return []
        best = max(choices)
        kick = Vec(*map(float, best.target)), float(best.speed), int(best.cycles)
        score, odds = appraise(pack(scene, weights), *kick)
        return [best._replace(score=score, odds=odds)]

    return find


def changed(book, changes):
    """A policy that compares a pass with a dribble needs their scores on one scale."""
    book = replace(book, **changes)
    if book.choose_play not in (BASICS.choose_play, VETERAN.choose_play):
        return book
    finders = slots(book, "find_passes", "find_dribbles").items()
    foreign = {name: finder for name, finder in finders if finder != getattr(BASICS, name)}
    return replace(book, **{name: on_our_scale(finder) for name, finder in foreign.items()})


def slots(book, *names):
    return {name: getattr(book, name) for name in names}


def direct_and_through(scene, weights, one_touch=False):
    return direct_passes(scene, weights, one_touch) + through_passes(scene, weights, one_touch)


def paper(book, *names, plain=None):
    """Return a row's two cells, each as the team with the method and the team without it."""
    method = slots(book, *names)
    without = changed(book, plain or slots(BASICS, *names))
    return (changed(VETERAN, method), VETERAN), (book, without)


def learned(part, **also):
    """`learner` is `alice` with all of these parts, so each is judged in `alice`."""
    weights = Learned(**{part: getattr(LEARNED, part)})
    in_veteran = replace(weights.applied_to(VETERAN), **also)
    return (in_veteran, VETERAN), (weights.applied_to(ALICE), ALICE)


def veterans(*names):
    """One of `veteran`'s methods, against the basics' version. It has only the second cell."""
    return None, (VETERAN, changed(VETERAN, slots(BASICS, *names)))


def references(*names):
    """One of `reference`'s methods, against `veteran`'s version. It has only the second cell."""
    return None, (REFERENCE, replace(REFERENCE, **slots(VETERAN, *names)))


MARKING = ("choose_role", "marking_spot")
DIRECT = replace(RITON, find_passes=direct_passes)
NO_BANDIT = replace(RITON, find_passes=direct_and_through)
CERTAIN = replace(ITANDROIDS, judge_possession=automaton)
ROWS = {
    "R1 phases choose the play": paper(RITON, "choose_play"),
    "R1 wingers run to the line": paper(RITON, "make_run"),
    "R1 clearance to the wings": paper(RITON, "find_clearances"),
    "R2 direct passes": paper(DIRECT, "find_passes"),
    "R3 through passes, beside R2": paper(
        NO_BANDIT, "find_passes", plain=slots(DIRECT, "find_passes")
    ),
    "R4 danger dribble": paper(RITON, "find_dribbles"),
    "R5 danger shot": paper(RITON, "find_shots"),
    "R6 block": paper(RITON, "block"),
    "R7 nearest marking": paper(RITON, *MARKING),
    "R9 bandit over R2 and R3": paper(RITON, "find_passes", plain=slots(NO_BANDIT, "find_passes")),
    "R10 learned duel": learned("duel"),
    "I2 automaton": (veterans("judge_possession")[1], paper(CERTAIN, "judge_possession")[1]),
    "I3 uncertain automaton": paper(
        ITANDROIDS, "judge_possession", plain=slots(CERTAIN, "judge_possession")
    ),
    "I5 Hungarian marking": paper(ITANDROIDS, *MARKING),
    "Z2 matrix dribble": paper(ZIZIPHUS, "find_dribbles"),
    "Z3 matrix pass": paper(ZIZIPHUS, "find_passes"),
    "Z4 matrix block": paper(ZIZIPHUS, "block"),
    "A1, A2 action chains": paper(ALICE, "choose_play"),
    "A1 fitted weights": learned("evaluation"),
    "A3 Voronoi runs": paper(ALICE, "make_run"),
    "A4 marking by threat": paper(ALICE, *MARKING),
    "A5 network for the runs": learned("runs"),
    "A5 network for the threats": learned("threats", **slots(ALICE, "marking_spot")),
    "M1 weighted formation": paper(MIRG, "formation"),
    "M2, M9 roles with priorities": paper(MIRG, *MARKING),
    "M3 fuzzy pass and shot": paper(MIRG, "find_passes", "find_shots"),
    "M4 cascade and clearance": paper(MIRG, "choose_play", "find_clearances"),
    "M5 keeper": paper(MIRG, "guard_point"),
    "M6 tuned run": learned("weights"),
    "M7 set-piece routines": paper(MIRG, "routine"),
    "M8 particle filter": paper(MIRG, "localiser"),
    "Ours: marking with a back line": veterans(*MARKING),
    "Ours: runs to get free": veterans("make_run"),
    "Ours: curved running": veterans("run"),
    "Ours: watching the play": references("look", "gaussian_see"),
    "Ours: scouting": references("talk"),
    "Ours: learned value of a choice": references("choose_play", "find_passes", "find_dribbles"),
    "Ours: first defender": references("should_chase", "block"),
    "Ours: fouls and bold tackles": references("try_tackle", "press"),
    "Ours: high line": references("formation", *MARKING),
    "Ours: sweeper keeper": references("keep_goal", "guard_point", "save_point"),
    "Ours: playing to the score": references("adapt_formation"),
    "Ours: holding a course": references("holds_course_beyond"),
}


class Strict(Squad):
    """Forfeits if a decision raised an error, so that a broken swap cannot pass for a weak one."""

    def __init__(self, book):
        super().__init__(book)
        self.book = book

    def close(self):
        super().close()
        if self.faults:
            raise TeamError(f"A slot of {self.name} raised: {next(iter(self.faults))}.", self)

    def __reduce__(self):
        return Strict, (self.book,)


def open_cell(row, column, options):
    new, old = (contender(entry_of(Strict(book))) for book in ROWS[row][column])
    name = re.sub(r"\W+", "-", row.lower()) + f"-{COLUMNS[column]}"
    design = replace(DESIGN, cycles=options.cycles)
    return Experiment(new, old, None, design, seed=0, folder=options.folder / name)


def play_until(matches, experiment, executor):
    for _ in experiment.play(executor, matches):
        pass
    if experiment.is_over:
        experiment.finish()


def cell_text(experiment):
    if isinstance(experiment, Soccer2dError):
        return f"failed: {experiment}"
    if not (experiment and (so_far := experiment.comparison())):
        return "not played yet" if experiment else ""
    look, forfeits = so_far.looks[-1], so_far.as_json()["forfeits"]
    unclear = "under ½ goal" if look.largest_effect <= WITHIN else "unclear"
    verdict = f"**{VERDICTS[look.verdict]}**" if look.verdict in VERDICTS else unclear
    numbers = f"{look.difference:+z.2f} ({look.low:+.2f} to {look.high:+.2f})".replace("-", "−")
    return f"{verdict}: {numbers}, {look.matches} matches" + f", {forfeits} forfeits" * bool(
        forfeits
    )


def table(cells):
    lines = ["| method | in `veteran` | in its own team |", "|---|---|---|"]
    for row in dict.fromkeys(row for row, _ in cells):
        lines.append(f"| {row} | {' | '.join(cell_text(cells.get((row, k))) for k in (0, 1))} |")
    return "\n".join(lines)


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--rows", default="")
    parser.add_argument("--column", choices=COLUMNS)
    parser.add_argument("--stop-at", type=int, default=BUDGET)
    parser.add_argument("--cycles", type=int, default=6000)
    parser.add_argument("--jobs", type=int, default=usual_jobs())
    parser.add_argument("--scheduler")
    options = parser.parse_args()
    rows = [row for row in ROWS if re.search(options.rows, row)]
    columns = [k for k, name in enumerate(COLUMNS) if options.column in (None, name)]
    cells = {(row, k): open_cell(row, k, options) for row in rows for k in columns if ROWS[row][k]}
    compile_for([*map(find_team, PLAYBOOKS)])
    with open_executor(options.jobs, options.scheduler) as executor:
        for matches in sorted({min(turn, options.stop_at) for turn in TURNS}):
            for key, cell in cells.items():
                if isinstance(cell, Experiment):
                    try:
                        play_until(matches, cell, executor)
                    except Soccer2dError as error:
                        cells[key] = error
                    print(*key, cell_text(cells[key]), file=sys.stderr)
                    write_atomically(options.folder / "table.md", table(cells) + "\n")
    print(table(cells))


if __name__ == "__main__":
    main()
