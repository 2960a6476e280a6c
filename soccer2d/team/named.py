"""The built-in teams."""

import re
import unicodedata
from dataclasses import replace
from pathlib import Path

from soccer2d.model.team import Team
from soccer2d.tactics.marking.zonal import mark_zones
from soccer2d.tactics.runs.voronoi import voronoi_run
from soccer2d.team.basics import BASICS
from soccer2d.team.learned import Learned, read_learned
from soccer2d.team.papers import ALICE, ITANDROIDS, MIRG, RITON, ZIZIPHUS
from soccer2d.team.playbook import Playbook
from soccer2d.team.practice import CLUB, ROOKIE
from soccer2d.team.reference import REFERENCE
from soccer2d.team.squad import Idle, Squad
from soccer2d.team.veteran import VETERAN
from soccer2d.world.possession import automaton

MEDLEY = replace(
    BASICS,
    name="medley",
    judge_possession=automaton,
    choose_role=mark_zones,
    make_run=voronoi_run,
)

LEARNED = read_learned(Path(__file__).with_name("learner.json"))  # See docs/learning.md.
LEARNER = replace(LEARNED.applied_to(ALICE), name="learner")

PAPERS = (RITON, ITANDROIDS, ZIZIPHUS, ALICE, MIRG)
PLAYBOOKS = {
    book.name: book for book in (REFERENCE, VETERAN, MEDLEY, *PAPERS, LEARNER, CLUB, ROOKIE)
}
DESCRIPTIONS = {
    "reference": "the strongest: its players scout for each other, and it has learned by self-play",
    "veteran": "for practice: the best of the hand-made methods, about as strong as the labs' team",
    "medley": "the papers' best on the shared basics: the automaton, zonal marking, Voronoi runs",
    "riton": "Riton 2012: four phases, danger rates, through passes, rule-based marking",
    "itandroids": "ITAndroids 2018: the possession automaton, Hungarian man-marking",
    "ziziphus": "Ziziphus 2015: victory regions for dribbling, passing and blocking",
    "alice": "Alice: action chains by tree search, Voronoi runs, marking by threat",
    "mirg": "MIRG 2020: weighted formation, role assignment, fuzzy decisions, a particle filter",
    "learner": "alice with fitted weights and networks, a learned duel and a tuned run",
    "club": "for practice: passes, dribbles and blocks in the plain ways",
    "rookie": "for practice: runs straight at the goal, and its keeper stays on the spot",
    "idle": "for practice: never moves",
}


def built_in(name: str) -> Team:
    """A fresh team, by one of the names in DESCRIPTIONS."""
    return Idle() if name == "idle" else Squad(PLAYBOOKS[name])


def trained(learned: Learned, name: str) -> Playbook:
    """The built-in playbook that those weights go with, changed by them."""
    return replace(learned.applied_to(PLAYBOOKS[learned.team or "reference"]), name=name)


def server_name(name: str) -> str:
    """The nearest name that a server accepts for a team.

    >>> server_name("Zoë's labs (2)")
    'Zoe_s_labs_2'
    """
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return re.sub(r"[^A-Za-z0-9_+-]+", "_", letters).strip("_")[:15] or "student"
