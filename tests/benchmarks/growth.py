"""How the solved team grows: `python tests/benchmarks/growth.py [JOBS]`.

After each lab, solutions/ plays `club` and `rookie`, with seeds from 0 and sides alternating.
It prints the results, and draws course/growth.png.
"""

import logging
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from matplotlib.figure import Figure

from soccer2d.match.embedded import play_match
from soccer2d.match.series import in_series_order, summarise
from soccer2d.teaching.course import LABS
from soccer2d.teaching.student_team import answers_in
from soccer2d.team.named import built_in
from soccer2d.viz.palette import DARK
from soccer2d.viz.pitch import png

ROOT = Path(__file__).resolve().parents[2]
GAMES = {"club": 6, "rookie": 4}


def play(lab, opponent, seed):
    logging.disable(logging.WARNING)
    team = answers_in(ROOT / "solutions", lab).squad()
    result = play_match(*(team, built_in(opponent))[:: -1 if seed % 2 else 1], seed, record=False)
    assert not team.faults
    return in_series_order(seed, result)


def draw(summaries):
    figure = Figure((10, 5.5), layout="constrained")
    panels = figure.subplots(1, len(GAMES), sharey=True)
    for axes, (opponent, games) in zip(panels, GAMES.items(), strict=True):
        for lab in LABS:
            wins, draws, losses, mean, interval = summaries[opponent, lab]
            axes.plot(interval, [lab, lab], color=DARK, alpha=0.4, linewidth=3)
            axes.plot(mean, lab, "o", color=DARK)
            axes.text(
                1.01,
                lab,
                f"{wins}–{draws}–{losses}",
                va="center",
                size=8,
                transform=axes.get_yaxis_transform(),
            )
        axes.axvline(0, color="black", linewidth=0.8)
        axes.set(
            title=f"Against {opponent}, {games} matches",
            xlabel="goal difference a match, and its 95 % interval",
        )
    panels[0].set_yticks([*LABS], [f"{number:02} {lab.title}" for number, lab in LABS.items()])
    panels[0].invert_yaxis()
    return figure


if __name__ == "__main__":
    with ProcessPoolExecutor(int([*sys.argv[1:], 2][0])) as pool:
        series = {
            (opponent, lab): [pool.submit(play, lab, opponent, seed) for seed in range(games)]
            for opponent, games in GAMES.items()
            for lab in reversed(LABS)
        }
        summaries = {}
        for (opponent, lab), futures in series.items():
            summaries[opponent, lab] = summarise([future.result() for future in futures])
            print(f"After lab {lab}, against {opponent}: {summaries[opponent, lab]}", flush=True)
    (ROOT / "course" / "growth.png").write_bytes(png(draw(summaries)))
