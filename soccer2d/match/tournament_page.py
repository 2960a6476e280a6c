"""A tournament's tables and results as a web page, with a link to each replay."""

from collections.abc import Sequence
from html import escape

from soccer2d.match.standings import Game, Standing
from soccer2d.match.tournament import Stage

COLUMNS = ("Team", "Won", "Drawn", "Lost", "For", "Against", "Points")
STYLE = """
body { font: 16px system-ui, sans-serif; max-width: 46em; margin: 2em auto; padding: 0 1em; }
table { border-collapse: collapse; margin: 0.6em 0 1.2em; }
td, th { padding: 0.3em 0.8em; border-bottom: 1px solid #ccc; text-align: right; }
td:first-child, th:first-child, .games td { text-align: left; }
.games td:nth-child(2) { white-space: nowrap; }
"""


def tournament_page(stages: Sequence[Stage], champion: str) -> str:
    head = '<!doctype html><html lang="en"><meta charset="utf-8"><title>Tournament</title>'
    body = f"<h1>{escape(champion)} wins</h1>{''.join(map(_stage, stages))}"
    return f"{head}<style>{STYLE}</style>{body}</html>\n"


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
    return page + f'<table class="games">{"".join(map(_game, stage.games))}</table>'


def _game(game: Game) -> str:
    link = f'<a href="{escape(game.replay)}">replay</a>' if game.replay else ""
    left, right = map(escape, game.teams)
    score = escape("{} – {}".format(*game.goals))
    return _row("td", [left, score, right, link, escape(game.note)])


def _row(tag: str, contents: Sequence[str]) -> str:
    return f"<tr>{''.join(f'<{tag}>{content}</{tag}>' for content in contents)}</tr>\n"
