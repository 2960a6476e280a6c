"""The teams that ablation.py compares: for each method, a team with it and a team without it.

A paper's method is judged twice: swapped into `veteran`, and in its own paper's team against the
plain version that it replaces. `veteran` is the host because its play never changes, so the results
stay true.
"""

from dataclasses import replace

from soccer2d import CLUB, VETERAN, Choice, Play, Squad, Vec
from soccer2d.model.compiled import kernel
from soccer2d.model.geometry import resize
from soccer2d.model.team import TeamError
from soccer2d.skills.packed_scene import pack
from soccer2d.skills.passing.direct import direct_passes
from soccer2d.skills.roll import Roll
from soccer2d.skills.through_pass import through_passes
from soccer2d.skills.valuation.interception_odds import arrival_odds
from soccer2d.skills.valuation.place_value import expected_value
from soccer2d.teaching.naive import NAIVE
from soccer2d.team.basics import BASICS
from soccer2d.team.learned import Learned
from soccer2d.team.named import LEARNED
from soccer2d.team.papers import ALICE, ITANDROIDS, MIRG, RITON, ZIZIPHUS
from soccer2d.world.possession import automaton

COLUMNS = ("in `veteran`", "in its own team")
# The plain versions are those with which a student starts the course, with three exceptions.
PLAIN = replace(
    NAIVE,
    find_passes=CLUB.find_passes,  # The first team does not pass at all.
    find_clearances=BASICS.find_clearances,  # Its clearance is M4 itself.
    formation=BASICS.formation,  # M1's idea is the weights, and not the triangles.
)


@kernel
def appraise(scene, target, speed, cycles):
    roll = Roll(scene.ball, resize(target - scene.ball, speed), cycles, scene.ball_decay)
    odds = arrival_odds(scene, roll, 0.0)
    return expected_value(scene, Choice(0.0, Play.PASS, target, speed, odds, cycles, 0)), odds


def on_our_scale(finder):
    """Return a finder that offers only this one's favourite, scored as the basics score theirs."""

    def find(scene, weights, *more):
        if not (choices := finder(scene, weights, *more)):
            return []
        best = max(choices)
        kick = Vec(*map(float, best.target)), float(best.speed), int(best.cycles)
        score, odds = appraise(pack(scene, weights), *kick)
        return [best._replace(score=score, odds=odds)]

    return find


def changed(book, changes):
    """A policy that compares a pass with a dribble needs their scores on one scale."""
    book = replace(book, **changes)
    if book.choose_play not in (BASICS.choose_play, VETERAN.choose_play):
        return book
    finders = slots(book, "find_passes", "find_dribbles").items()
    foreign = {name: finder for name, finder in finders if finder != getattr(BASICS, name)}
    return replace(book, **{name: on_our_scale(finder) for name, finder in foreign.items()})


def slots(book, *names):
    return {name: getattr(book, name) for name in names}


def direct_and_through(scene, weights, one_touch=False):
    return direct_passes(scene, weights, one_touch) + through_passes(scene, weights, one_touch)


def paper(book, *names, plain=None):
    """Return a row's two cells, each as the team with the method and the team without it."""
    method = slots(book, *names)
    without = changed(book, plain or slots(PLAIN, *names))
    return (changed(VETERAN, method), VETERAN), (book, without)


def learned(part, **also):
    """`learner` is `alice` with all of these parts, so each is judged in `alice`."""
    weights = Learned(**{part: getattr(LEARNED, part)})
    in_veteran = replace(weights.applied_to(VETERAN), **also)
    return (in_veteran, VETERAN), (weights.applied_to(ALICE), ALICE)


def veterans(*names):
    """One of `veteran`'s methods, against the basics' version. It has only the second cell."""
    return None, (VETERAN, changed(VETERAN, slots(BASICS, *names)))


MARKING = ("choose_role", "marking_spot")
DIRECT = replace(RITON, find_passes=direct_passes)
NO_BANDIT = replace(RITON, find_passes=direct_and_through)
CERTAIN = replace(ITANDROIDS, judge_possession=automaton)
ROWS = {
    "R1 phases choose the play": paper(RITON, "choose_play"),
    "R1 wingers run to the line": paper(RITON, "make_run"),
    "R1 clearance to the wings": paper(RITON, "find_clearances"),
    "R2 direct passes": paper(DIRECT, "find_passes"),
    "R3 through passes, beside R2": paper(
        NO_BANDIT, "find_passes", plain=slots(DIRECT, "find_passes")
    ),
    "R4 danger dribble": paper(RITON, "find_dribbles"),
    "R5 danger shot": paper(RITON, "find_shots"),
    "R6 block": paper(RITON, "block"),
    "R7 nearest marking": paper(RITON, *MARKING),
    "R9 bandit over R2 and R3": paper(RITON, "find_passes", plain=slots(NO_BANDIT, "find_passes")),
    "R10 learned duel": learned("duel"),
    "I2 automaton": (veterans("judge_possession")[1], paper(CERTAIN, "judge_possession")[1]),
    "I3 uncertain automaton": paper(
        ITANDROIDS, "judge_possession", plain=slots(CERTAIN, "judge_possession")
    ),
    "I5 Hungarian marking": paper(ITANDROIDS, *MARKING),
    "Z2 matrix dribble": paper(ZIZIPHUS, "find_dribbles"),
    "Z3 matrix pass": paper(ZIZIPHUS, "find_passes"),
    "Z4 matrix block": paper(ZIZIPHUS, "block"),
    "A1, A2 action chains": paper(ALICE, "choose_play"),
    "A1 fitted weights": learned("evaluation"),
    "A3 Voronoi runs": paper(ALICE, "make_run"),
    "A4 marking by threat": paper(ALICE, *MARKING),
    "A5 network for the runs": learned("runs"),
    "A5 network for the threats": learned("threats", **slots(ALICE, "marking_spot")),
    "M1 weighted formation": paper(MIRG, "formation"),
    "M2, M9 roles with priorities": paper(MIRG, *MARKING),
    "M3 fuzzy pass and shot": paper(MIRG, "find_passes", "find_shots"),
    "M4 cascade and clearance": paper(MIRG, "choose_play", "find_clearances"),
    "M5 keeper": paper(MIRG, "guard_point"),
    "M6 tuned run": learned("weights"),
    "M7 set-piece routines": paper(MIRG, "routine"),
    "M8 particle filter": paper(MIRG, "localiser"),
    "Ours: marking with a back line": veterans(*MARKING),
    "Ours: runs to get free": veterans("make_run"),
    "Ours: curved running": veterans("run"),
}


class Strict(Squad):
    """Forfeits if a decision raised an error, so that a broken swap cannot pass for a weak one."""

    def __init__(self, book):
        super().__init__(book)
        self.book = book

    def close(self):
        super().close()
        if self.faults:
            raise TeamError(f"A slot of {self.name} raised: {next(iter(self.faults))}.", self)

    def __reduce__(self):
        return Strict, (self.book,)
