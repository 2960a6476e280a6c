"""Fouls and cards. Only a successful tackle, on an opponent who has the ball, can be a foul."""

from enum import Enum, auto

from soccer2d.model.calls import Call, Event
from soccer2d.model.geometry import bearing, distance, rotate, wrap
from soccer2d.model.state import Status, number_of, side_of
from soccer2d.sim.game import Game


class Verdict(Enum):
    FAIR = auto()
    FOUL = auto()
    YELLOW_CARD = auto()


def judge_tackle(game: Game, tackler: int, deliberate: bool) -> Verdict:
    """The referee sees only some fouls. A deliberate one also brings its victims down."""
    verdict = Verdict.FAIR
    for index, victim in game.team(side_of(tackler).other):
        if not game.can_kick(index):
            continue
        if deliberate:
            victim.foul_cycles = game.server.foul_cycles
            victim.status |= Status.FOULED
            game.has_acted[index] = True
        dangerous = _is_from_behind(game, tackler, index)
        if (deliberate or dangerous) and game.chance(game.kind(tackler).foul_detect_probability):
            booked = (deliberate and dangerous) or verdict is Verdict.YELLOW_CARD
            verdict = Verdict.YELLOW_CARD if booked else Verdict.FOUL
    return verdict


def _is_from_behind(game: Game, tackler: int, victim: int) -> bool:
    """Is the victim running away from the tackler, between the tackler and the ball?"""
    start, ball, runner = game.players[tackler].position, game.ball.position, game.players[victim]
    lunge = bearing(start, ball)
    ahead, aside = rotate(runner.position - start, -lunge)
    return (
        game.is_running(victim)
        and distance(start, runner.position) <= distance(start, ball)
        and ahead >= 0
        and abs(aside) <= game.kind(tackler).player_size + game.kind(victim).player_size
        and abs(wrap(runner.body - lunge)) <= 90
    )


def book(game: Game, index: int) -> None:
    """Show a yellow card. The second one sends the player off."""
    player, who = game.players[index], (side_of(index), number_of(index))
    game.announce(Call(Event.YELLOW_CARD, *who))
    if player.status & Status.YELLOW_CARD:
        game.announce(Call(Event.RED_CARD, *who))
        game.send_to_bench(index)
        player.status = Status.DISMISSED | Status.RED_CARD
    else:
        player.status |= Status.YELLOW_CARD
