"""How the solved team grows: `python tests/benchmarks/growth.py FILE [--labs N...] [--games N]`.

After each of those labs, solutions/ plays each opponent, with sides alternating. It prints the
results, and draws course/growth.png. With `--helios START_SCRIPT`, helios-base is an opponent too,
on rcssserver. Each score is added to FILE, and the same command goes on after an interruption.
"""

import argparse
import functools
import json
import logging
from pathlib import Path

from matplotlib.figure import Figure

from soccer2d.logs.recording import Score
from soccer2d.match.entrants import CommandTeam
from soccer2d.match.executors import open_executor
from soccer2d.match.fixture import Fixture, play_fixture
from soccer2d.match.result import Result
from soccer2d.match.series import in_series_order, series_fixtures, summarise
from soccer2d.match.versions import digest, library_version
from soccer2d.teaching.course import LABS
from soccer2d.teaching.student_team import answers_in
from soccer2d.team.named import built_in
from soccer2d.viz.palette import DARK
from soccer2d.viz.pitch import png

ROOT = Path(__file__).resolve().parents[2]
OPPONENTS, HELIOS = ("club", "medley", "veteran"), "helios-base"


def fixtures(answers, opponent, options):
    if opponent == HELIOS:
        command = f"{options.helios} -h {{host}} -p {{port}} -P {{coach_port}}"
        other = functools.partial(CommandTeam, command)
    else:
        other = functools.partial(built_in, opponent)
    first = Fixture(answers.squad, other, options.seed, on_rcssserver=opponent == HELIOS)
    return series_fixtures(first, options.games)


def goals_of(game, fixture):
    """Return the goals of the series' first team, and its opponent's."""
    return in_series_order(game, play_fixture(fixture).result).score.goals


def play_all(teams, opponents, options):
    """Return a summary for each opponent and lab. A saved score counts only for the same code."""
    options.file.touch()
    saved = dict(map(json.loads, options.file.read_text().splitlines()))
    code, summaries = library_version(), {}
    with open_executor(options.jobs) as executor, options.file.open("a") as file:
        keys, futures = {}, {}
        for opponent in opponents:
            for lab, team in teams.items():
                for game, fixture in fixtures(team, opponent, options).items():
                    key = digest(code, team.source, opponent, fixture.seed, game % 2)
                    keys.setdefault((opponent, lab), []).append(key)
                    if key not in saved:
                        futures[key] = executor.submit(goals_of, game, fixture)
        for (opponent, lab), games in keys.items():
            for key in (one for one in games if one in futures):
                saved[key] = futures[key].result()
                print(json.dumps([key, saved[key]]), file=file, flush=True)
            results = [Result(("", ""), Score(tuple(saved[key])), 0, 0) for key in games]
            summaries[opponent, lab] = summarise(results)
            print(f"After lab {lab}, against {opponent}: {summaries[opponent, lab]}", flush=True)
    return summaries


def draw(summaries, games):
    opponents = [*dict.fromkeys(opponent for opponent, _ in summaries)]
    labs = sorted({lab for _, lab in summaries})
    figure = Figure((3 + 2.6 * len(opponents), 1.6 + 0.4 * len(labs)), layout="constrained")
    [panels] = figure.subplots(1, len(opponents), sharey=True, squeeze=False)
    for axes, opponent in zip(panels, opponents, strict=True):
        for row, lab in enumerate(labs):
            wins, draws, losses, mean, interval = summaries[opponent, lab]
            axes.plot(interval, [row, row], color=DARK, alpha=0.4, linewidth=3)
            axes.plot(mean, row, "o", color=DARK)
            beside = axes.get_yaxis_transform()
            axes.text(1.01, row, f"{wins}–{draws}–{losses}", va="center", size=8, transform=beside)
        axes.axvline(0, color="black", linewidth=0.8)
        axes.set_title(f"Against {opponent}")
    panels[0].set_yticks(range(len(labs)), [f"{lab:02} {LABS[lab].title}" for lab in labs])
    panels[0].invert_yaxis()
    figure.supxlabel(
        f"goal difference a match, with its 95 % interval; {games} matches each", size=10
    )
    return figure


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--labs", type=int, nargs="+", default=[*LABS])
    parser.add_argument("--games", type=int, default=6)
    parser.add_argument("--seed", type=int, default=5000)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--helios")
    options = parser.parse_args()
    logging.disable(logging.WARNING)
    teams = {lab: answers_in(ROOT / "solutions", lab) for lab in options.labs}
    summaries = play_all(teams, [*OPPONENTS, *[HELIOS] * bool(options.helios)], options)
    (ROOT / "course" / "growth.png").write_bytes(png(draw(summaries, options.games)))
