"""What each method is worth, by `compare`'s test. It prints the table of docs/algorithms.md.

    ablation.py FOLDER [--rows PATTERN] [--stop-at N] [--jobs J] [--scheduler ADDRESS]

Each cell plays until it has a verdict, or an interval within half a goal either way. The cells take
turns. After each turn, the score of every match goes into ablation.json, beside this file. FOLDER
gets the pages and the replays.

You may stop at any time: every interval in the table is valid, and the same command goes on. It
needs only ablation.json for that. If soccer2d's code has changed since, give a new FOLDER: each
cell then starts again, and its saved scores are replaced.
"""

import argparse
import json
import re
import sys
from pathlib import Path

import numpy as np
from alternatives import COLUMNS, ROWS, Strict

from soccer2d.cli.comparing import entry_of
from soccer2d.cli.matches import contender
from soccer2d.cli.teams import compile_for, find_team
from soccer2d.files import write_atomically
from soccer2d.logs.recording import Score
from soccer2d.match.comparison.experiment import Experiment
from soccer2d.match.comparison.sequential import Design
from soccer2d.match.executors import open_executor, usual_jobs
from soccer2d.match.journal import Outcome
from soccer2d.match.result import Result
from soccer2d.match.versions import digest
from soccer2d.team.named import PLAYBOOKS

RECORD = Path(__file__).with_suffix(".json")
FORMAT_VERSION = 1
WITHIN = 0.5  # Goals a match.
BUDGET = 3072  # Matches. Teams that score many goals need many, since their results vary more.
# The share of the error rate that is spent after so many matches. A cell may need 20 matches or
# 1000, but in simulation most need 100 to 200, so most of it goes there.
SPENT = {0: 0.0, 24: 0.05, 48: 0.15, 96: 0.41, 192: 0.76, 384: 0.9, 768: 0.96, BUDGET: 1.0}
DESIGN = Design(BUDGET, WITHIN, spending=tuple((n / BUDGET, share) for n, share in SPENT.items()))
TURNS = range(24, BUDGET + 1, 24)  # Each cell's matches after each turn.
VERDICTS = {"better": "**helps**", "worse": "**hurts**"}


def open_cell(teams, design, folder, saved):
    """Return the cell's experiment. The folder gets the saved scores that it lacks."""
    new, old = (contender(entry_of(Strict(book))) for book in teams)
    experiment = Experiment(new, old, None, design, seed=0, folder=folder)
    journal = experiment.journal
    if saved.get("code") != digest(journal.settings):
        return experiment
    for key, goals in enumerate(scores(saved)):
        result = Result(experiment.teams, Score(goals), design.cycles, seed=key // 2)
        journal.outcomes.setdefault(key, Outcome(result))
    journal.save()
    return Experiment(new, old, None, design, seed=0, folder=folder)


def play_until(matches, experiment, executor):
    """Return what the record keeps of the cell, once it has that many matches or is settled."""
    for _ in experiment.play(executor, matches):
        pass
    comparison = experiment.finish()
    if comparison.left_out or any(outcome.forfeit for outcome in comparison.outcomes):
        sys.exit(f"A match failed, so the cell is not valid. See {comparison.page}.")
    goals = ("{}-{}".format(*outcome.result.score.goals) for outcome in comparison.outcomes)
    return {"code": digest(experiment.journal.settings), "scores": " ".join(goals)}


def scores(saved):
    """The team with the method comes first. Each seed, from 0, has it on the left, then right."""
    return [tuple(map(int, score.split("-"))) for score in saved["scores"].split()]


def last_look(design, values):
    """Return the look at which the test stops, or the last one that the pairs' values allow."""
    for index, pairs in enumerate(one for one in design.schedule if one <= len(values)):
        look = design.look(index, values[:pairs])
        if design.is_settled(look):
            break
    return look


def cell_text(saved, design=DESIGN):
    if not saved:
        return "not played yet"
    leads = [ours - theirs for ours, theirs in scores(saved)]
    look = last_look(design, np.reshape(leads, (-1, 2)).mean(axis=1).tolist())
    word = VERDICTS.get(look.verdict, "small" if design.is_settled(look) else "unclear")
    numbers = f"{look.difference:+z.2f} ({look.low:+.2f} to {look.high:+.2f})".replace("-", "−")
    return f"{word}: {numbers}, {look.matches} matches"


def cells_of(row):
    """Return the two teams of each of the row's cells, by the cell's name."""
    return {f"{row}, {column}": teams for column, teams in zip(COLUMNS, ROWS[row], strict=True)}


def table(record):
    lines = [f"| method | {' | '.join(COLUMNS)} |", "|---|---|---|"]
    for row in ROWS:
        cells = cells_of(row).items()
        texts = (cell_text(record.get(name)) if teams else "" for name, teams in cells)
        lines.append(f"| {row} | {' | '.join(texts)} |")
    return "\n".join(lines)


def read_record():
    return json.loads(RECORD.read_bytes())["cells"]


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--rows", default="")
    parser.add_argument("--stop-at", type=int, default=BUDGET)
    parser.add_argument("--jobs", type=int, default=usual_jobs())
    parser.add_argument("--scheduler")
    options = parser.parse_args()
    record, cells = read_record(), {}
    for row in (row for row in ROWS if re.search(options.rows, row)):
        for name, teams in cells_of(row).items():
            if teams:
                folder = options.folder / "-".join(re.findall(r"\w+", name.lower()))
                cells[name] = open_cell(teams, DESIGN, folder, record.get(name, {}))
    compile_for([*map(find_team, PLAYBOOKS)])
    with open_executor(options.jobs, options.scheduler) as executor:
        for matches in (turn for turn in TURNS if turn <= options.stop_at):
            for name, experiment in [*cells.items()]:
                record[name] = play_until(matches, experiment, executor)
                state = {"version": FORMAT_VERSION, "cells": record}
                write_atomically(RECORD, json.dumps(state, indent=1, sort_keys=True) + "\n")
                print(f"{name}: {cell_text(record[name])}", file=sys.stderr)
                if experiment.is_over:
                    del cells[name]
    print(table(record))


if __name__ == "__main__":
    main()
