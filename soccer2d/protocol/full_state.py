"""The noiseless messages: a player's `fullstate` and a coach's `see_global`."""

import math

from soccer2d.model.calls import Call, Side
from soccer2d.model.commands import ViewWidth
from soccer2d.model.geometry import Mover, Vec, bearing
from soccer2d.model.percepts import BodySense, FullState
from soccer2d.model.pitch import HALF_LENGTH, TEAM_SIZE
from soccer2d.model.state import PlayerState, Status, index_of, number_of, side_of
from soccer2d.model.table import snapshot, table
from soccer2d.protocol.hear import SIDES
from soccer2d.protocol.sexp import by_name, parse

MARKS = {
    "t": Status.TACKLE,
    "k": Status.KICK,
    "f": Status.FOULED,
    "y": Status.YELLOW_CARD,
    "r": Status.RED_CARD,
}


def parse_full_state(message: str) -> FullState:
    """The ball and the players, in the server's frame."""
    ball, players = Mover(), table(PlayerState, 2 * TEAM_SIZE)
    for name, *data in parse(message)[2:]:
        if name == ["b"]:
            ball = Mover(*map(float, data))
        elif name[0] == "p" and isinstance(name, list):
            player = players[index_of(SIDES[name[1]], int(name[2]))]
            player.type_id = int(name[-1])
            marks = sum(bit for mark, bit in MARKS.items() if mark in data)
            player.status = Status.PRESENT | marks | (Status.GOALIE if "g" in name else 0)
            player.x, player.y, player.vx, player.vy = map(float, data[:4])
            player.body, player.neck = map(float, data[4:6])
            stamina = map(float, by_name(data)["stamina"])
            player.stamina, player.effort, player.recovery, player.capacity = stamina
    return FullState(ball, players)


def format_full_state(
    cycle: int, state: FullState, mode: Call, score: tuple[int, int], body: BodySense
) -> str:
    """The message that `parse_full_state` reads. `score` has the receiver's team first."""
    players = "".join(
        f" ((p {side_of(index).letter} {number_of(index)}"
        f"{' g' if p.status & Status.GOALIE else ''} {p.type_id})"
        f" {_motion(p)} {p.body:g} {p.neck:g}"
        f" (focus_point {p.focus_distance:g} {p.focus_direction:g})"
        f" (stamina {p.stamina:g} {p.effort:g} {p.recovery:g} {p.capacity:g}){_marks(p)})"
        for index, p in _present(state)
    )
    return (
        f"(fullstate {cycle} (pmode {mode}) (vmode high {ViewWidth(body.view_width).name.lower()})"
        f" (count {body.kicks} {body.dashes} {body.turns} {body.catches} {body.moves}"
        f" {body.neck_turns} {body.view_changes} {body.says} {body.focus_changes})"
        f" (arm (movable {body.arm_locked}) (expires {body.arm_expires})"
        f" (target {body.arm_distance:g} {body.arm_direction:g}) (count {body.points}))"
        f" (score {score[0]} {score[1]}) ((b) {_motion(state.ball)}){players})"
    )


def format_overview(state: FullState, teams: dict[Side, str]) -> str:
    """What a coach sees: the body of `see_global` and of the answer to `look`."""
    players = "".join(
        f' ((p "{teams[side_of(index)]}" {number_of(index)}'
        f"{' goalie' if p.status & Status.GOALIE else ''})"
        f" {_motion(p)} {p.body:.0f} {p.neck:.0f}{_arm(p)}{_marks(p)})"
        for index, p in _present(state)
    )
    return f"((g r) {HALF_LENGTH} 0) ((g l) {-HALF_LENGTH} 0) ((b) {_motion(state.ball)}){players}"


def _present(state: FullState) -> list[tuple[int, PlayerState]]:
    players = enumerate(map(snapshot, state.players))
    return [(index, player) for index, player in players if player.status & Status.PRESENT]


def _motion(mover: Mover) -> str:
    return f"{mover.x:g} {mover.y:g} {mover.vx:g} {mover.vy:g}"


def _arm(player: PlayerState) -> str:
    if math.isnan(player.point_x):
        return ""
    return f" {bearing(player.position, Vec(player.point_x, player.point_y)):.0f}"


def _marks(player: PlayerState) -> str:
    """At most one of t, k and f, then a card."""
    marks = [mark for mark, bit in MARKS.items() if player.status & bit]
    doing = [mark for mark in marks if mark in "tkf"][:1]
    return "".join(f" {mark}" for mark in doing + [mark for mark in marks if mark in "yr"])
