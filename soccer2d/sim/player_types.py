"""Draws the player types, and keeps to the rules on who may have which."""

import dataclasses
from collections import Counter

import numpy as np

from soccer2d.model.calls import Mode, Side
from soccer2d.model.percepts import Substitution
from soccer2d.model.rules import PlayerParams, PlayerType, Rules, ServerParams
from soccer2d.model.state import Status, index_of, number_of
from soccer2d.sim.game import Game
from soccer2d.sim.recovery import refresh

SLOWEST, FASTEST = 0.75, 1.05  # Metres a cycle: the bounds on a type's top speed.


def draw_rules(server: ServerParams, rng: np.random.Generator) -> Rules:
    """Rules with the default type and 17 random ones."""
    player = PlayerParams()
    drawn = (draw_type(id, server, rng) for id in range(1, player.player_types))
    return Rules(server, player, (PlayerType(), *drawn))


def draw_type(id: int, server: ServerParams, rng: np.random.Generator) -> PlayerType:
    """Return a random body. Each strength is paid for with a weakness."""
    base = PlayerType()
    while True:
        glide, power = rng.uniform(-0.1, 0.1), rng.uniform(-0.0012, 0.0008)
        reach, reserve = rng.uniform(-0.1, 0.1), rng.uniform(0, 50)
        kind = dataclasses.replace(  # type: ignore[type-var, unused-ignore]
            base,
            id=id,
            player_decay=base.player_decay + glide,
            inertia_moment=base.inertia_moment + 25 * glide,
            dash_power_rate=base.dash_power_rate + power,
            stamina_inc_max=base.stamina_inc_max - 6000 * power,
            kickable_margin=base.kickable_margin + reach,
            kick_rand=base.kick_rand + reach,
            extra_stamina=base.extra_stamina + reserve,
            effort_max=base.effort_max - 0.004 * reserve,
            effort_min=base.effort_min - 0.004 * reserve,
            catchable_area_l_stretch=rng.uniform(1.0, 1.3),
        )
        push = server.max_dash_power * kind.dash_power_rate * kind.effort_max
        if SLOWEST < push / (1 - kind.player_decay) < FASTEST:
            return kind


class Bench:
    """One team's use of the types. Each may be used `pt_max` times in a match."""

    def __init__(self, game: Game, side: Side) -> None:
        self.game = game
        self.side = side
        self.chosen: dict[int, int] = {}  # The starters' types, by shirt number.
        self.brought_on: list[int] = []  # The substitutes' types.
        self.changes: list[Substitution] = []  # Not yet announced.

    def choose(self, number: int, type_id: int) -> str | None:
        """The coach gives a player a type. Gives the server's refusal, if there is one."""
        game, limits = self.game, self.game.rules.player
        if game.mode.what is Mode.PLAY_ON:
            return "(warning cannot_sub_while_playon)"
        if game.mode.what.startswith("penalty"):
            return "(warning cannot_sub_while_penalty_shootouts)"
        if len(self.brought_on) >= limits.subs_max:
            return "(warning no_subs_left)"
        if not 0 <= type_id < len(game.rules.types):
            return "(error out_of_range_player_type)"
        if number not in (number_of(index) for index, _ in game.team(self.side)):
            return "(warning no_such_player)"
        if game.moment.cycle > 0:
            if not self._is_free(type_id):
                return "(warning no_left_of_that_type)"
            self.brought_on.append(type_id)
        elif self._is_free(type_id) or self.chosen.get(number) == type_id:
            self.chosen[number] = type_id
        else:
            return "(warning max_of_that_type_on_field)"
        self._give(number, type_id)
        return None

    def assign_the_rest(self) -> None:
        """At the first kick-off, those without a choice get the lowest free types, keeper first."""
        team = sorted(self.game.team(self.side), key=lambda row: not row[1].status & Status.GOALIE)
        for index, player in team:
            if (number := number_of(index)) not in self.chosen:
                type_id = next(filter(self._is_free, range(len(self.game.rules.types))), 0)
                self.chosen[number] = type_id
                if type_id != player.type_id:
                    self._give(number, type_id)

    def _is_free(self, type_id: int) -> bool:
        limits = self.game.rules.player
        used = Counter([*self.chosen.values(), *self.brought_on])[type_id]
        return used < limits.pt_max or (type_id == 0 and limits.allow_mult_default_type)

    def _give(self, number: int, type_id: int) -> None:
        player = self.game.players[index_of(self.side, number)]
        player.type_id = type_id
        player.status &= ~Status.YELLOW_CARD  # A substitute has no card.
        refresh(player, self.game.rules.types[type_id], self.game.server)
        self.changes.append(Substitution(self.side, number, type_id))
