"""A tournament's tables and results as a web page, with a link to each replay."""

from collections.abc import Sequence
from html import escape

from soccer2d.match.standings import Game, Standing
from soccer2d.match.tournament import Stage
from soccer2d.viz.page import web_page

COLUMNS = ("Team", "Won", "Drawn", "Lost", "For", "Against", "Points")


def tournament_page(stages: Sequence[Stage], champion: str, notes: Sequence[str] = ()) -> str:
    body = f"<h1>{escape(champion)} wins</h1>{''.join(map(_stage, stages))}"
    if notes:
        body += f"<h2>Notes</h2>{''.join(f'<p>{escape(note)}</p>' for note in notes)}"
    return web_page("Tournament", body)


def cells(row: Standing) -> list[str]:
    numbers = (row.wins, row.draws, row.losses, row.scored, row.conceded, row.points)
    return [row.team, *map(str, numbers)]


def _stage(stage: Stage) -> str:
    page = f"<h2>{stage.title}</h2>"
    if stage.table:
        rows = [
            _row("th", COLUMNS),
            *(_row("td", [*map(escape, cells(row))]) for row in stage.table),
        ]
        page += f"<table>{''.join(rows)}</table>"
    return page + f'<table class="games words">{"".join(map(_game, stage.games))}</table>'


def _game(game: Game) -> str:
    link = f'<a href="{escape(game.replay)}">replay</a>' if game.replay else ""
    left, right = map(escape, game.teams)
    score = escape("{} – {}".format(*game.goals))
    return _row("td", [left, score, right, link, escape(game.note)])


def _row(tag: str, contents: Sequence[str]) -> str:
    return f"<tr>{''.join(f'<{tag}>{content}</{tag}>' for content in contents)}</tr>\n"
