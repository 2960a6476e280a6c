"""The commands and their options. Each imports its work only when run, so that --help is quick."""

import atexit
import bdb
import dataclasses
import gc
import io
import logging
import secrets
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from soccer2d import Soccer2dError, __version__
from soccer2d.cli.stopping import interrupt_on_signals
from soccer2d.model.collector import collecting_seldom

TEAM = "A built-in team (see `teams`), a folder of notebooks, a weights file, or cmd:COMMAND."
OWN_FOLDER = Path("soccer2d-labs")
COLAB_FOLDER = Path("colab-labs")
AUTOGRADER = Path("autograder.zip")

app = typer.Typer(
    help="Learn multi-agent AI by building a RoboCup Soccer Simulation 2D team.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


class ServerKind(StrEnum):
    EMBEDDED = "embedded"
    RCSSSERVER = "rcssserver"


class Ground(StrEnum):
    RUN = "run"
    DRIBBLE = "dribble"
    ATTACK = "attack"
    DUEL = "duel"
    MATCH = "match"


Seed = Annotated[
    int | None, typer.Option(min=0, help="Fixes the match's luck. A random one if not given.")
]
Cycles = Annotated[
    int, typer.Option(min=2, max=600_000, help="The length of both halves together.")
]
Logs = Annotated[
    Path | None, typer.Option(metavar="FOLDER", help="Write match.rcg and match.rcl here.")
]
Knockout = Annotated[
    bool, typer.Option("--knockout", help="Settle a draw by extra time and a shoot-out.")
]
Where = Annotated[ServerKind, typer.Option(help="Where to play.")]
Jobs = Annotated[int, typer.Option(min=1, max=61, help="How many to work on at a time.")]
MatchJobs = Annotated[
    int | None, typer.Option(min=1, max=61, help="Matches at a time. By default, one a core.")
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask scheduler's workers.")
]
Upto = Annotated[
    int | None,
    typer.Option(min=0, metavar="LAB", help="A folder's team as it was after that lab."),
]
Labs = Annotated[
    list[int] | None, typer.Option("--lab", metavar="N", help="Only this lab. It may be repeated.")
]
SettingsFile = Annotated[
    Path | None, typer.Option("--settings", metavar="FILE", help="Your own grading settings.")
]
Unconfined = Annotated[
    bool, typer.Option("--unconfined", help="Run the students' code with all your rights.")
]
WeightsOut = Annotated[Path, typer.Option(metavar="FILE", help="The weights file to write.")]
TrainingSeed = Annotated[int, typer.Option(min=0, max=2**32 - 1, help="Fixes the training's luck.")]
LogFiles = Annotated[
    list[Path], typer.Argument(metavar="LOG...", help=".rcg and .rcl files, or folders of them.")
]
Debug = Annotated[
    bool, typer.Option("--debug", help="Stop at `breakpoint()` in your folder. It is not confined.")
]
Json = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"soccer2d {__version__}")
        raise typer.Exit


@app.callback()
def options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


@app.command()
def lab(
    folder: Annotated[Path, typer.Argument(help="Your own folder.")] = OWN_FOLDER,
    open_: Annotated[bool, typer.Option("--open/--no-open", help="Start JupyterLab.")] = True,
    only: Labs = None,
) -> None:
    """Put the labs in your folder, leaving your work as it is, and open JupyterLab."""
    from soccer2d.cli.classroom import open_labs

    open_labs(folder, only or [], open_)


@app.command()
def colab(
    out: Annotated[Path, typer.Option(metavar="FOLDER", help="Write them here.")] = COLAB_FOLDER,
    wheel: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Where you publish the wheel. Or students upload it."),
    ] = None,
    only: Labs = None,
) -> None:
    """Write the labs for Google Colab, each with a cell that installs soccer2d."""
    from soccer2d.cli.classroom import write_colab_labs

    write_colab_labs(out, only or [], wheel)


@app.command()
def check(
    folder: Annotated[
        Path | None, typer.Argument(help="By default soccer2d-labs if it is here, or else here.")
    ] = None,
    only: Labs = None,
) -> None:
    """Show your progress, from the saved notebooks, read as they will be for marking."""
    from soccer2d.cli.classroom import check_folder

    if not check_folder(folder or (OWN_FOLDER if OWN_FOLDER.is_dir() else Path()), only or []):
        raise typer.Exit(1)


@app.command()
def match(
    left: Annotated[str, typer.Argument(metavar="TEAM", help=TEAM)],
    right: Annotated[str, typer.Argument(metavar="TEAM", help="Its opponent, on the right.")],
    seed: Seed = None,
    cycles: Cycles = 6000,
    out: Logs = None,
    server: Where = ServerKind.EMBEDDED,
    knockout: Knockout = False,
    games: Annotated[int, typer.Option(min=1, max=100_000, help="A series, swapping sides.")] = 1,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    upto: Upto = None,
    trace: Annotated[
        bool | None,
        typer.Option(help="With --out, keep what our players thought. By default, a folder's."),
    ] = None,
    debug: Debug = False,
    json: Json = False,
) -> None:
    """Play a match or a series. In cmd:COMMAND, {host}, {port} and {coach_port} are filled in."""
    from soccer2d.cli.head_start import head_start

    if trace and not out:
        raise Soccer2dError("--trace needs --out, the folder in which to keep the trace.")
    if debug and (games > 1 or scheduler):
        raise Soccer2dError("--debug is for one match on this computer, not for a series.")
    with head_start([] if debug or games > 1 or scheduler else [left, right]) as fork_server:
        from soccer2d.cli import progress
        from soccer2d.cli.matches import report, run_series
        from soccer2d.cli.teams import find_team
        from soccer2d.match.fixture import Fixture

        progress.hidden.set(debug)
        a, b = (find_team(spec, upto, debug, fork_server) for spec in (left, right))
        real = server is ServerKind.RCSSSERVER
        traced = (a.is_students, b.is_students) if trace is None else (trace, trace)
        first = Fixture(a.recipe, b.recipe, _or_random(seed), cycles, knockout, real, bool(out))
        first = dataclasses.replace(first, traced=traced) if out else first
        report(run_series([a, b], first, seed, games, jobs, scheduler, out), json)


@app.command()
def compare(
    new: Annotated[str, typer.Argument(metavar="NEW", help=TEAM)],
    old: Annotated[str, typer.Argument(metavar="OLD", help="The team that it should beat.")],
    against: Annotated[
        str | None, typer.Option(metavar="TEAM", help="Let each play this team, not each other.")
    ] = None,
    seed: Seed = None,
    budget: Annotated[int, typer.Option(metavar="N", help="The most matches to play.")] = 160,
    within: Annotated[
        float, typer.Option(metavar="GOALS", help="Stop once the interval is this close to zero.")
    ] = 0.25,
    cycles: Cycles = 6000,
    server: Where = ServerKind.EMBEDDED,
    jobs: MatchJobs = None,
    scheduler: Scheduler = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="For the results, a page and replays.")
    ] = None,
    json: Json = False,
) -> None:
    """Play until it is known whether NEW is better than OLD. Run it again to resume it."""
    from json import dumps

    from soccer2d.cli import comparing

    comparison = comparing.compare(
        *(new, old, against),
        seed=seed,
        budget=budget,
        within=within,
        cycles=cycles,
        jobs=jobs,
        scheduler=scheduler,
        out=out,
        on_rcssserver=server is ServerKind.RCSSSERVER,
    )
    print(dumps(comparison.as_json()) if json else comparison)


@app.command()
def tournament(
    teams: Annotated[
        list[str], typer.Argument(metavar="TEAM...", help="Teams, or submissions as for `grade`.")
    ],
    out: Annotated[Path, typer.Option(metavar="FOLDER", help="For the results and the replays.")],
    seed: Seed = None,
    cycles: Cycles = 6000,
    server: Where = ServerKind.EMBEDDED,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    settings: SettingsFile = None,
    unconfined: Unconfined = False,
) -> None:
    """A round robin; for over 8 teams, groups and a knockout. Run it again to resume it."""
    from soccer2d.cli.matches import find_entrants, run_tournament

    entries = find_entrants(teams, out, settings, not unconfined)
    run_tournament(entries, out, seed, cycles, server is ServerKind.RCSSSERVER, jobs, scheduler)


@app.command()
def ladder(
    submissions: Annotated[Path, typer.Argument(help="This week's download, as for `grade`.")],
    out: Annotated[Path, typer.Option(metavar="FOLDER", help="To publish. The same all term.")],
    private: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="For your key and the students' work.")
    ] = None,
    week: Annotated[
        int | None, typer.Option(min=1, max=999, metavar="N", help="The week of this download.")
    ] = None,
    budget: Annotated[
        int | None,
        typer.Option(min=0, max=100_000, metavar="N", help="The week's matches: 12 for each team."),
    ] = None,
    cycles: Annotated[
        int | None, typer.Option(min=2, max=600_000, help="For a new ladder. By default 6000.")
    ] = None,
    jobs: MatchJobs = None,
    scheduler: Scheduler = None,
    settings: SettingsFile = None,
    unconfined: Unconfined = False,
) -> None:
    """Rate the class's teams week by week, on a page to publish. Run it again to resume it."""
    from soccer2d.cli.ladder import Request, run_ladder
    from soccer2d.match.executors import usual_jobs

    request = Request(
        submissions=submissions,
        out=out,
        private=private,
        week=week,
        budget=budget,
        cycles=cycles,
        settings=settings,
        jobs=jobs or usual_jobs(),
        scheduler=scheduler,
        confined=not unconfined,
    )
    run_ladder(request)


@app.command()
def teams() -> None:
    """List the built-in teams."""
    from soccer2d.cli.teams import list_teams

    list_teams()


@app.command()
def play(
    team: Annotated[str, typer.Argument(help=TEAM)] = "reference",
    host: Annotated[str, typer.Option(help="The server's address.")] = "localhost",
    port: Annotated[int, typer.Option(min=1, max=65535, help="Its port for players.")] = 6000,
    name: Annotated[str | None, typer.Option(help="The team's name on the server.")] = None,
    upto: Upto = None,
    only: Annotated[
        int | None, typer.Option(min=1, max=11, metavar="N", help="Just this one player.")
    ] = None,
    debug: Debug = False,
) -> None:
    """Join a server that is already running, and play until the match is over."""
    from soccer2d.cli import progress
    from soccer2d.cli.network import join_server
    from soccer2d.cli.teams import find_team

    progress.hidden.set(debug)
    join_server(find_team(team, upto, debug), host, port, name, only)


@app.command()
def agent(
    team: Annotated[str, typer.Argument(help="A built-in team, a folder, or a weights file.")],
    name: Annotated[str, typer.Option(help="The team's name on the server.")],
    number: Annotated[int, typer.Option(min=1, max=12, help="A player, or 12 for the coach.")],
    host: Annotated[str, typer.Option(help="The server's address.")] = "localhost",
    port: Annotated[int, typer.Option(min=1, max=65533, help="Its port for players.")] = 6000,
    coach_port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="By default, 2 above --port.")
    ] = None,
) -> None:
    """Run one of a team's twelve processes in a competition. An exported `start` calls this."""
    from soccer2d.cli.agent import run_coach, run_player

    if number == 12:
        run_coach(team, name, host, coach_port or port + 2)
    else:
        run_player(team, name, host, port)


@app.command()
def export(
    team: Annotated[str, typer.Argument(help="A built-in team, a folder, or a weights file.")],
    folder: Annotated[Path, typer.Argument(help="A new folder.")],
    name: Annotated[str | None, typer.Option(help="The team's name on the server.")] = None,
    country: Annotated[str | None, typer.Option(help="For team.yml, such as portugal.")] = None,
) -> None:
    """Write the `start` and `kill` scripts with which a team enters a competition."""
    from soccer2d.cli.export import export_team

    export_team(team, folder, name, country)


@app.command()
def serve(
    port: Annotated[
        int, typer.Option(min=0, max=65533, help="For players; coaches get the one 2 above it.")
    ] = 6000,
    synch: Annotated[
        bool, typer.Option("--synch", help="Step as soon as all are done, not in real time.")
    ] = False,
    out: Logs = Path(),
    host: Annotated[str, typer.Option(help="0.0.0.0 lets other computers join.")] = "127.0.0.1",
    seed: Seed = None,
    cycles: Cycles = 6000,
    knockout: Knockout = False,
    json: Json = False,
) -> None:
    """Offer the simulator over rcssserver's protocol, for one match."""
    from soccer2d.cli.matches import report
    from soccer2d.cli.network import run_server
    from soccer2d.match.journal import Outcome

    result = run_server(host, port, synch, _or_random(seed), cycles, out or Path(), knockout)
    report([Outcome(result)], json)


@app.command()
def analyze(
    logs: LogFiles,
    json: Json = False,
    csv: Annotated[Path | None, typer.Option(metavar="FOLDER", help="Write the tables.")] = None,
    html: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a report.")] = None,
) -> None:
    """Report on one match, or on the sum of many."""
    from soccer2d.cli.logs import analyze_logs

    analyze_logs(logs, json, csv, html)


@app.command()
def replay(
    log: Annotated[Path, typer.Argument(help="A game log, or a folder that holds one.")],
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A page, or a clip if the name ends in .gif."),
    ] = None,
    start: Annotated[int | None, typer.Option(metavar="CYCLE", help="A clip's first.")] = None,
    end: Annotated[int | None, typer.Option(metavar="CYCLE", help="A clip's last.")] = None,
) -> None:
    """Write a web page that plays a match, or a clip of it."""
    from soccer2d.cli.replay import write_replay

    write_replay(log, out, start, end)


@app.command()
def tune(
    out: WeightsOut,
    team: Annotated[str, typer.Argument(help=TEAM)] = "reference",
    on: Annotated[Ground, typer.Option(help="A drill, or matches.")] = Ground.ATTACK,
    weights: Annotated[
        str, typer.Option(metavar="NAME,...", help="By default, those that matter most there.")
    ] = "",
    generations: Annotated[int, typer.Option(min=1, max=100_000)] = 10,
    population: Annotated[int, typer.Option(min=4, max=1000, help="Tries a generation.")] = 8,
    trials: Annotated[
        int | None, typer.Option(min=1, max=100_000, help="For each try: 20 drills or 2 matches.")
    ] = None,
    tests: Annotated[
        int | None, typer.Option(min=2, max=100_000, help="At the end: 10 times the trials.")
    ] = None,
    against: Annotated[str, typer.Option(help="The built-in opponent in matches.")] = "club",
    cycles: Cycles = 2000,
    seed: TrainingSeed = 0,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
) -> None:
    """Tune a team's weights by CMA-ES. Run it again to resume, or to add generations."""
    from soccer2d.cli.learning import tune_team
    from soccer2d.learn.tuning import Plan

    trials = trials or (2 if on is Ground.MATCH else 20)
    names = weights.replace(",", " ").split()
    plan = Plan(on.value, names, population, trials, seed, against, cycles)
    tune_team(team, out, plan, generations, tests or 10 * trials, jobs, scheduler)


@app.command()
def fit(
    logs: LogFiles,
    out: WeightsOut,
    team: Annotated[str, typer.Option(help="Who is to play with the result.")] = "reference",
    seed: TrainingSeed = 0,
) -> None:
    """Fit the weights of actions, runs and threats to four or more matches."""
    from soccer2d.cli.learning import fit_team

    fit_team(team, logs, out, seed)


@app.command()
def duel(
    out: WeightsOut,
    team: Annotated[str, typer.Argument(help=TEAM)] = "reference",
    episodes: Annotated[int, typer.Option(min=1, max=10_000_000, help="Duels to learn on.")] = 2000,
    tests: Annotated[int, typer.Option(min=2, max=100_000, help="Duels to test on.")] = 300,
    seed: TrainingSeed = 0,
) -> None:
    """Learn by Q-learning how to press the holder of the ball."""
    from soccer2d.cli.learning import teach_duel

    teach_duel(team, out, episodes, tests, seed)


@app.command()
def self_play(
    out: WeightsOut,
    team: Annotated[str, typer.Argument(help="A built-in team, or a weights file.")] = "reference",
    rounds: Annotated[int, typer.Option(min=1, max=10_000, help="Times to play and learn.")] = 10,
    games: Annotated[int, typer.Option(min=1, max=1000, help="Matches in each round.")] = 24,
    tests: Annotated[int, typer.Option(min=2, max=10_000, help="Matches to test on.")] = 20,
    cycles: Annotated[int, typer.Option(min=200, max=6000, help="Of each match.")] = 6000,
    seed: TrainingSeed = 0,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
) -> None:
    """Learn what each pass, dribble and shot is worth, from a team's matches against itself."""
    from soccer2d.cli.learning import teach_value
    from soccer2d.learn.self_play import Schedule

    teach_value(team, out, Schedule(rounds, games, cycles, seed), tests, jobs, scheduler)


@app.command()
def grade(
    submissions: Annotated[
        Path,
        typer.Argument(help="A notebook, a folder with a subfolder a student, or an LMS's zip."),
    ],
    out: Annotated[Path, typer.Option(metavar="FOLDER", help="For grades.csv and the feedback.")],
    only: Labs = None,
    settings: SettingsFile = None,
    student: Annotated[
        str | None, typer.Option(metavar="ID", help="Regrade this one, by id or name.")
    ] = None,
    gradebook: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Canvas's or Moodle's export, to fill in.")
    ] = None,
    column: Annotated[
        str | None, typer.Option(metavar="TITLE", help="Its column, if it has several.")
    ] = None,
    groups: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Canvas's list of who is in which group.")
    ] = None,
    gradescope: Annotated[bool, typer.Option("--gradescope", help="Write results.json.")] = False,
    export: Annotated[bool, typer.Option("--export", help="Write the answers as .py.")] = False,
    oral: Annotated[bool, typer.Option("--oral", help="Write sheets for oral checks.")] = False,
    jobs: Jobs = 1,
    unconfined: Unconfined = False,
) -> None:
    """Mark every student's notebooks. Run it again to resume, or to take in overrides.csv."""
    from soccer2d.cli.grading import Request, grade_class

    request = Request(
        submissions=submissions,
        out=out,
        labs=only or [],
        settings=settings,
        student=student,
        gradebook=gradebook,
        column=column,
        groups=groups,
        gradescope=gradescope,
        export=export,
        oral=oral,
        jobs=jobs,
        confined=not unconfined,
    )
    grade_class(request)


@app.command()
def mark(
    folder: Annotated[Path, typer.Argument(help="A folder that `grade` has written.")],
    names: Annotated[bool, typer.Option("--names", help="Show who wrote each answer.")] = False,
    port: Annotated[int, typer.Option(min=0, max=65535, help="By default, any free one.")] = 0,
    open_: Annotated[bool, typer.Option("--open/--no-open", help="Start a browser.")] = True,
) -> None:
    """Mark written answers and capstones in your browser. The marks go to overrides.csv."""
    from soccer2d.cli.marking import mark_class

    mark_class(folder, port, names, open_)


@app.command()
def autograder(
    only: Annotated[
        list[int], typer.Option("--lab", metavar="N", help="The lab to grade. It may be repeated.")
    ],
    out: Annotated[Path, typer.Option(metavar="FILE", help="The zip to write.")] = AUTOGRADER,
    settings: SettingsFile = None,
) -> None:
    """Build the zip with which Gradescope grades a lab."""
    from soccer2d.cli.grading import write_autograder

    write_autograder(out, only, settings)


def _or_random(seed: int | None) -> int:
    return secrets.randbelow(1_000_000) if seed is None else seed


@collecting_seldom()
def main() -> None:
    logging.basicConfig(format="%(message)s")
    if "--debug" not in sys.argv:  # With it, a student's code may have files to be closed.
        atexit.register(gc.freeze)  # Python's last search for garbage takes a third of a second.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # On Windows, a pipe would have no ✓ or ✗.
            stream.reconfigure(encoding="utf-8", errors="replace")
    interrupt_on_signals()
    try:
        app(prog_name="soccer2d")
    except Soccer2dError as error:
        sys.exit(str(error))
    except bdb.BdbQuit:
        sys.exit("You have left the debugger, so the match is over.")
    except OSError as error:
        sys.exit(f"{error.filename or 'soccer2d'}: {error.strerror or error}.")
