"""One match, or the sum of many, as a self-contained web page."""

import base64
from dataclasses import dataclass, field
from html import escape

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from numpy.typing import NDArray

from soccer2d.logs.analysis import Analysis
from soccer2d.logs.plays import Move
from soccer2d.logs.summary import sum_totals, team_totals
from soccer2d.model.calls import Side
from soccer2d.viz import charts
from soccer2d.viz.page import web_page
from soccer2d.viz.pitch import png

MOST_GOALS_DRAWN = 40
MOST_LINES = 300  # More passes than this in one picture are a blur.
KEPT = ("passes", "dribbles", "shots", "turnovers", "players")


@dataclass
class Report:
    """It keeps what it needs of each match, so that any number of them fit in memory."""

    results: list[str] = field(default_factory=list)
    totals: list[pd.DataFrame] = field(default_factory=list)
    tables: dict[str, list[pd.DataFrame]] = field(default_factory=dict)
    heat: dict[tuple[str, str], NDArray[np.float64]] = field(default_factory=dict)
    goals: list[str] = field(default_factory=list)

    def add(self, match: Analysis, result: str) -> None:
        self.results.append(result)
        self.totals.append(team_totals(match))
        for name in KEPT:
            self.tables.setdefault(name, []).append(getattr(match, name))
        ball = match.frames.loc[match.footage.in_play, ["ball_x", "ball_y"]].to_numpy()
        for side, team in match.teams.items():
            for what, places in (("outfield players", match.places(side)), ("ball", ball * side)):
                self.heat[team, what] = self.heat.get((team, what), 0) + charts.heat(places)
        for frame, side, move in match.goal_moves:
            self.goals.append(self._goal(match, frame, side, move))

    def page(self) -> str:
        totals = sum_totals(self.totals)
        body = "<h1>Match report</h1><ul>"
        body += "".join(f"<li>{escape(result)}</li>" for result in self.results) + "</ul>"
        body += _html(totals.rename(lambda name: str(name).replace("_", " ")))
        body += "".join(self._team(str(team)) for team in totals.columns)
        if self.goals:
            body += "<h2>The move that led to each goal</h2><p>The scorers are orange."
            body += " Arrows are passes and shots, and dotted lines are dribbles.</p>"
        return web_page("Match report", body + "".join(self.goals))

    def _team(self, team: str) -> str:
        tables = {name: pd.concat(parts) for name, parts in self.tables.items()}
        own = {name: table[table["team"] == team] for name, table in tables.items()}
        if own["players"].empty:
            return ""
        passes, lost = own["passes"], own["turnovers"]
        figures = {
            "Pass network": charts.draw_pass_network(passes),
            "Shot map": charts.draw_shot_map(own["shots"]),
            "Passes": charts.draw_lines(passes[-MOST_LINES:], "Passes", "completed"),
            "Dribbles": charts.draw_lines(own["dribbles"][-MOST_LINES:], "Dribbles", "kept"),
        }
        for what in ("outfield players", "ball"):
            title = f"Heat map of the {what}"
            figures[title] = charts.draw_heat_map(self.heat[team, what], title)
        thirds = pd.cut(lost["end_x"], [-99, -17.5, 17.5, 99], labels=["own", "middle", "far"])
        players = own["players"].drop(columns="team").groupby("player").mean().round().astype(int)
        return (
            f"<h2>{escape(team)}, attacking to the right</h2>"
            + "".join(_image(figure, title) for title, figure in figures.items())
            + f"<h3>Passes</h3>{_html(pd.crosstab(*passes[['kind', 'outcome']].to_numpy().T))}"
            + "<h3>How the ball was lost, and in which third</h3>"
            + _html(pd.crosstab(lost["cause"].to_numpy(), thirds.to_numpy()))
            + f"<h3>Each player, in a mean match</h3>{_html(players.T)}"
        )

    def _goal(self, match: Analysis, frame: int, side: Side, move: Move | None) -> str:
        cycle, picture = match.recording.frames[frame].moment.cycle, ""
        text = f"Match {len(self.results)}, cycle {cycle}: {match.teams[side]}"
        if move:
            how = "number" if move.side is side else "an own goal by number"
            text += f", {how} {move.legs[-1].touch.number}"
            if len(self.goals) < MOST_GOALS_DRAWN:
                picture = _image(charts.draw_move(match, move, side), "The move")
        return f"<figure>{picture}<figcaption>{escape(text)}</figcaption></figure>"


def _html(table: pd.DataFrame) -> str:
    return table.rename_axis(index=None, columns=None).to_html(border=0)


def _image(figure: Figure, text: str) -> str:
    return (
        f'<img alt="{text}" src="data:image/png;base64,{base64.b64encode(png(figure)).decode()}">'
    )
