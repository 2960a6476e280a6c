"""The built-in teams."""

from dataclasses import replace

from soccer2d.model.team import Team
from soccer2d.tactics.man_marking import mark_zones
from soccer2d.tactics.voronoi_runs import voronoi_run
from soccer2d.team.basics import BASICS
from soccer2d.team.papers import ALICE, ITANDROIDS, MIRG, RITON, ZIZIPHUS
from soccer2d.team.practice import CLUB, ROOKIE
from soccer2d.team.squad import Idle, Squad
from soccer2d.world.possession import automaton

REFERENCE = replace(
    BASICS,
    name="reference",
    judge_possession=automaton,
    choose_role=mark_zones,
    make_run=voronoi_run,
)

PLAYBOOKS = {
    book.name: book for book in (REFERENCE, RITON, ITANDROIDS, ZIZIPHUS, ALICE, MIRG, CLUB, ROOKIE)
}
DESCRIPTIONS = {
    "reference": "the best of each method, by measurement",
    "riton": "Riton 2012: four phases, danger rates, through passes, rule-based marking",
    "itandroids": "ITAndroids 2018: the possession automaton, Hungarian man-marking",
    "ziziphus": "Ziziphus 2015: victory regions for dribbling, passing and blocking",
    "alice": "Alice: action chains by tree search, Voronoi runs, marking by threat",
    "mirg": "MIRG 2020: weighted formation, role assignment, fuzzy decisions, a particle filter",
    "club": "for practice: passes, dribbles and blocks in the plain ways",
    "rookie": "for practice: runs straight at the goal, and its keeper stays on the spot",
    "idle": "for practice: never moves",
}


def built_in(name: str) -> Team:
    """A fresh team, by one of the names in DESCRIPTIONS."""
    return Idle() if name == "idle" else Squad(PLAYBOOKS[name])
