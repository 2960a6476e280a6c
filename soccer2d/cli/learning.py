"""The work of the commands that learn. Each adds to what the team had learned, in a new file."""

import dataclasses
from collections.abc import Callable
from pathlib import Path

from numpy.random import default_rng

from soccer2d import Soccer2dError
from soccer2d.cli.apart import Apart
from soccer2d.cli.folders import check_writable
from soccer2d.cli.progress import progress_bar
from soccer2d.cli.teams import Entry, compile_for, find_team
from soccer2d.files import set_aside
from soccer2d.learn.backpropagation import blank_network
from soccer2d.learn.q_learning import learn_duel, try_duel
from soccer2d.learn.self_play import Schedule, learn_by_self_play, try_out
from soccer2d.learn.tuning import MakeBook, Plan, Tuner
from soccer2d.match.executors import open_executor
from soccer2d.skills.defending.duel import QTable
from soccer2d.skills.valuation.learned_value import Network
from soccer2d.tactics.evaluation import Features
from soccer2d.tactics.policies.foresight import slots_for
from soccer2d.team.learned import Learned, read_learned
from soccer2d.team.named import DESCRIPTIONS

TITLES = {"evaluation": "Actions (A1)", "runs": "Runs (A3)", "threats": "Threats (A4)"}


def tune_team(
    spec: str, out: Path, plan: Plan, generations: int, tests: int, jobs: int, scheduler: str | None
) -> None:
    entry, make_book = _pupil(spec, out)
    if plan.against not in DESCRIPTIONS:
        raise Soccer2dError(f"--against takes a built-in team, and {plan.against} is none.")
    plan, journal = dataclasses.replace(plan, team=entry.digest), Path(f"{out}.journal")
    if not scheduler:
        compile_for([entry, find_team("club"), find_team(plan.against)])
    with open_executor(jobs, scheduler) as executor:
        tuner = Tuner(make_book, plan, executor, journal, Apart(entry.folder))
        with progress_bar("generation", generations) as progress:
            weights = tuner.tune(generations, progress)
        _save(dataclasses.replace(entry.learned, weights={**entry.learned.weights, **weights}), out)
        for (name, value), before in zip(weights.items(), tuner.start, strict=True):
            print(f"  {name}: {before:g} -> {value:g}")
        print(f"Testing on {tests} seeds that it was not tuned on...", flush=True)
        print(tuner.test(weights, tests))


def fit_team(spec: str, logs: list[Path], out: Path, seed: int) -> None:
    from soccer2d.cli.logs import each_match
    from soccer2d.learn.examples import mine
    from soccer2d.learn.fitting import fit
    from soccer2d.logs.analysis import Analysis

    entry, _ = _pupil(spec, out)
    mined = [mine(Analysis(recording)) for _, recording in each_match(logs)]
    judges = {}
    for part, title in TITLES.items():
        found = fit([examples[part] for examples in mined], seed)
        judges[part] = found.judges
        print(f"{title}: {found.examples} examples, {found.shots} followed by a shot.")
        print(f"  {found.gain('constant', 'linear')}\n  {found.gain('linear', 'network')}")
        print(
            f"  The linear weights, with the bias last: {found.judges['linear'][0][0]}", flush=True
        )
    evaluation = dict(zip(Features._fields, judges["evaluation"]["linear"][0][0][:-1], strict=True))
    runs, threats = judges["runs"]["network"], judges["threats"]["network"]
    _save(
        dataclasses.replace(entry.learned, evaluation=evaluation, runs=runs, threats=threats), out
    )


def teach_duel(spec: str, out: Path, episodes: int, tests: int, seed: int) -> None:
    entry, make_book = _pupil(spec, out)
    run = Apart(entry.folder)
    with progress_bar("duel", episodes) as progress:
        table = run(_learn_duel, make_book, episodes, seed, progress=progress)
    _save(dataclasses.replace(entry.learned, duel=table), out)
    print(f"Testing on {tests} seeds that it did not learn on...", flush=True)
    print(run(_try_duel, make_book, table, tests))


def teach_value(
    spec: str, out: Path, schedule: Schedule, tests: int, jobs: int, scheduler: str | None
) -> None:
    entry, make_book = _pupil(spec, out)
    if entry.folder:
        raise Soccer2dError(f"self-play takes a built-in team or a weights file, not {spec}.")
    book, learned = make_book(), entry.learned
    start = Network.from_stored(learned.value) if learned.value else None
    before = dataclasses.replace(book, **slots_for(start or blank_network(default_rng(0))))
    if not scheduler:
        compile_for([entry])
    with open_executor(jobs, scheduler) as executor:
        with progress_bar("match", schedule.rounds * schedule.games) as progress:
            rounds = learn_by_self_play(book, start, schedule, executor, progress)
            for done, network in enumerate(rounds):
                learned = dataclasses.replace(learned, value=network.to_stored())
                if done:  # Each round is kept, so that an interruption loses little.
                    learned.save(out)
                else:
                    _save(learned, out)
        print(f"Testing on {tests} matches that it did not learn from...", flush=True)
        print(try_out(before, learned.applied_to(book), tests, schedule.cycles, executor))


def _learn_duel(
    make_book: MakeBook, episodes: int, seed: int, progress: Callable[[int], None]
) -> QTable:
    return learn_duel(make_book(), episodes, seed, progress)


def _try_duel(make_book: MakeBook, table: QTable, tests: int) -> str:
    return str(try_duel(make_book(), table, tests))


def _pupil(spec: str, out: Path) -> tuple[Entry, MakeBook]:
    entry = find_team(spec)
    if entry.playbook is None:
        raise Soccer2dError(f"{spec} has no playbook of ours, so it cannot learn.")
    check_writable(out.parent)
    if out.exists():  # Only weights may be replaced by weights.
        read_learned(out)
    return entry, entry.playbook


def _save(learned: Learned, out: Path) -> None:
    if out.exists() and read_learned(out) != learned:
        print(f"The earlier {out} is now {set_aside(out)}.")
    learned.save(out)
    how = f"`soccer2d match {out} club`" if learned.team else "it as weights.json in the folder"
    print(f"Wrote {out}. To play with it, use {how}.")
