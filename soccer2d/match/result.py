"""How a match ended."""

from dataclasses import dataclass
from typing import Any

from soccer2d.logs.recording import Recording, Score
from soccer2d.viz.replay import replay_frame


@dataclass
class Result:
    """Pairs are in the order left, right. In a notebook, a recorded result shows as a replay."""

    teams: tuple[str, str]
    score: Score
    cycles: int
    seed: int
    recording: Recording | None = None

    def __str__(self) -> str:
        (left, right), (goals, scored, missed) = self.teams, self.score
        text = f"{left} {goals[0]} - {goals[1]} {right}"
        return text + (f" ({scored[0]} - {scored[1]} on penalties)" if any(scored + missed) else "")

    def __repr__(self) -> str:
        return f"<{self} after {self.cycles} cycles>"

    def as_json(self) -> dict[str, Any]:
        goals, scored, missed = self.score
        data = {"teams": self.teams, "score": goals, "cycles": self.cycles, "seed": self.seed}
        return data | ({"penalties": scored} if any(scored + missed) else {})

    def _repr_html_(self) -> str | None:
        return replay_frame(self.recording) if self.recording else None
