"""A recording as a self-contained web page, which plays with no Python behind it."""

import html
import json
from importlib import resources
from typing import Any

import numpy as np

from soccer2d.logs.recording import Recording
from soccer2d.model.calls import Side
from soccer2d.model.state import Status
from soccer2d.viz.palette import BALL, GRASS, INK, LEFT, LINE, RIGHT

FRAME_STYLE = "width:100%;max-width:780px;aspect-ratio:780/610;border:0"
COLOURS = {"grass": GRASS, "line": LINE, "left": LEFT, "right": RIGHT, "ball": BALL, "ink": INK}


def replay_page(recording: Recording) -> str:
    """The whole page, as HTML."""
    template = resources.files("soccer2d.viz").joinpath("replay.html").read_text(encoding="utf-8")
    data = json.dumps(_match_data(recording), separators=(",", ":"))
    # With no "<" in it, nothing in the data (a team's name, say) can end the script.
    return template.replace("/*MATCH*/ null", data.replace("<", "\\u003c"))


def replay_frame(recording: Recording) -> str:
    """The page inside an iframe, for a notebook."""
    page = html.escape(replay_page(recording))
    # The wrapper keeps IPython from advising IFrame, which cannot hold a page inline.
    return (
        f'<div><iframe title="Match replay" sandbox="allow-scripts" style="{FRAME_STYLE}"'
        f' srcdoc="{page}"></iframe></div>'
    )


def _match_data(recording: Recording) -> dict[str, Any]:
    """Each track holds x and y in decimetres, and an angle, as changes from frame to frame."""
    frames = recording.frames
    players = np.array([frame.players for frame in frames])
    present = players["status"] & Status.PRESENT.value != 0
    ball = np.array([frame.ball.position for frame in frames])
    tracks = [
        {
            "row": row,
            "goalie": bool((players["status"][:, row] & Status.GOALIE.value).any()),
            "x": _changes(players["x"][:, row] * 10),
            "y": _changes(players["y"][:, row] * 10),
            "body": _changes(players["body"][:, row] / 10),
        }
        for row in np.flatnonzero(present.any(axis=0)).tolist()
    ]
    captions = [(str(frame.mode._replace(number=None)), frame.score) for frame in frames]
    return {
        "teams": [recording.teams.get(side, "") for side in Side],
        "colours": COLOURS,
        "cycle": _changes(np.array([frame.moment.cycle for frame in frames])),
        "ball": {"x": _changes(ball[:, 0] * 10), "y": _changes(ball[:, 1] * 10)},
        "players": tracks,
        "captions": [
            (i, *caption)
            for i, caption in enumerate(captions)
            if i == 0 or caption != captions[i - 1]
        ],
    }


def _changes(values: Any) -> list[int]:
    changes: list[int] = np.diff(np.rint(values).astype(int), prepend=0).tolist()
    return changes
