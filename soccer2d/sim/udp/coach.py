"""An online coach's connection. A coach sees everything, picks player types, and may speak."""

import re
from typing import Any

from soccer2d.logs.recording import Sender
from soccer2d.model.calls import Mode, Side
from soccer2d.model.pitch import GOAL_Y, on_pitch
from soccer2d.model.state import Status, index_of, number_of
from soccer2d.protocol.full_state import format_overview
from soccer2d.protocol.link import Link
from soccer2d.protocol.sexp import ProtocolError, parse
from soccer2d.sim.simulator import Simulator
from soccer2d.sim.udp.clients import Client

FREEFORM = re.compile(r'"[ !#-~]{1,128}"')
DIRECTIVE = re.compile(r'"[-\w().+*/?<> ]{1,8}"', re.ASCII)
MOST_MESSAGES = 128
INFO_WINDOW = 300  # Cycles, in which one `info` may be said in open play.
INFO_DELAY = 50  # Cycles, for which a message is held back in open play.
SMALL_NUMBER = re.compile(r"-?\d{1,4}", re.ASCII)


class CoachClient(Client):
    def __init__(self, link: Link, simulator: Simulator, teams: dict[Side, str], side: Side):
        super().__init__(link, simulator, teams, Sender(side, None))
        self.watching = False
        self._advice: list[tuple[int, str]] = []  # Not yet passed on, each with its cycle.
        self._last_info_window = -1
        self._messages = 0

    def obey(self, text: str) -> None:
        send, cycle = self.link.send, self.game.moment.cycle
        match parse(text):
            case ["done"]:
                self.thinking = False
            case ["bye"]:
                self.gone = True
            case ["eye", "on" | "off" as switch]:
                self.watching = switch == "on"
                self.thinking = self.thinking and self.watching
                send(f"(ok eye {switch})")
            case ["look"]:
                send(f"(ok look {cycle} {self._overview()})")
            case ["check_ball"]:
                send(f"(ok check_ball {cycle} {self._where_ball_is()})")
            case ["team_names"]:
                names = "".join(f" (team {side.letter} {n})" for side, n in self.teams.items())
                send(f"(ok team_names{names})")
            case ["change_player_type", str(number), str(type_id)]:
                send(self._change_type(number, type_id))
            case ["say", ["freeform", str(words)]] if FREEFORM.fullmatch(words):
                send(self._say(words))
            case ["say", ["info", [str(life), ["true"], *names]]] if _are_directives(life, names):
                send(self._inform(f"(info ({life} (true) {' '.join(names)}))"))
            case ["say", *_]:
                send("(error coach_language_not_supported)")
            case ["team_graphic", [str(x), str(y), *_]]:  # There is no monitor to show it on.
                send(f"(ok team_graphic {x[:2]} {y[:2]})")
            case ["compression", _]:
                send("(warning compression_unsupported)")
            case ["eye" | "change_player_type" | "look" | "done", *_]:
                raise ProtocolError("wrong arguments")
            case _:
                send("(error unknown_command)")

    def tell(self) -> None:
        if self.watching:
            self.link.send(f"(see_global {self.game.moment.cycle} {self._overview()})")

    def next_advice(self) -> str | None:
        """Return the next message that is due to go out to the players, or None."""
        delay = INFO_DELAY if self.game.mode.what is Mode.PLAY_ON else 0
        if self._advice and self._advice[0][0] + delay <= self.game.moment.cycle:
            return self._advice.pop(0)[1]
        return None

    def _overview(self) -> str:
        return format_overview(self.simulator.senses.true_state(), self.teams)

    def _where_ball_is(self) -> str:
        ball = self.game.ball.position
        if on_pitch(ball, -self.game.server.ball_size):
            return "in_field"
        return f"goal_{'l' if ball.x < 0 else 'r'}" if abs(ball.y) < GOAL_Y else "out_of_field"

    def _change_type(self, number: str, type_id: str) -> str:
        if type_id == "goalie" and SMALL_NUMBER.fullmatch(number):
            return self._name_keeper(int(number))
        if not (SMALL_NUMBER.fullmatch(number) and SMALL_NUMBER.fullmatch(type_id)):
            raise ProtocolError("numbers were expected")
        refusal = self.simulator.benches[self.side].choose(int(number), int(type_id))
        return refusal or f"(ok change_player_type {number} {type_id})"

    def _name_keeper(self, number: int) -> str:
        team, mode = dict(self.game.team(self.side)), self.game.mode.what
        if mode is Mode.PLAY_ON:
            return "(warning cannot_change_goalie_while_playon)"
        if mode in (Mode.PENALTY_READY, Mode.PENALTY_TAKEN):
            return "(warning cannot_change_goalie_while_penalty_taken)"
        if any(player.status & Status.GOALIE for player in team.values()):
            return "(error goalie_already_exists)"
        if number not in map(number_of, team):
            return "(warning no_such_player)"
        team[index_of(self.side, number)].status |= Status.GOALIE
        return f"(ok change_player_type {number} goalie)"

    def _inform(self, message: str) -> str:
        cycle = self.game.moment.cycle
        if self.game.mode.what is Mode.PLAY_ON:
            if cycle // INFO_WINDOW == self._last_info_window:
                return "(error said_too_many_info_messages)"
            self._last_info_window = cycle // INFO_WINDOW
        self._advice.append((cycle, message))
        return "(ok say)"

    def _say(self, words: str) -> str:
        if self.game.mode.what is Mode.PLAY_ON:
            return "(error cannot_say_freeform_while_playon)"
        if self._messages >= MOST_MESSAGES:
            return "(error said_too_many_freeform_messages)"
        self._messages += 1
        self._advice.append((self.game.moment.cycle, f"(freeform {words})"))
        return "(ok say)"


def _are_directives(life: str, names: list[Any]) -> bool:
    are_names = all(isinstance(name, str) and DIRECTIVE.fullmatch(name) for name in names)
    return bool(SMALL_NUMBER.fullmatch(life) and names and are_names)
