"""One player's cycle: perceive, decide, look, talk."""

from soccer2d.model.calls import LINE_UPS, SHOOT_OUT, Mode
from soccer2d.model.commands import Action, Command, validate
from soccer2d.model.percepts import Percept
from soccer2d.model.rules import Rules
from soccer2d.team.memory import Memory
from soccer2d.team.open_play import SEARCH_TURN, has_lost_ball, keep_goal, play_outfield
from soccer2d.team.playbook import Playbook
from soccer2d.team.set_pieces import line_up, play_restart, play_shoot_out
from soccer2d.world.scene import Scene
from soccer2d.world.world import World

RESTART_BAN = 60  # Cycles, after which someone must surely have touched the ball.


class Player:
    """The same object plays on the embedded simulator and on rcssserver."""

    def __init__(self, book: Playbook, number: int, rules: Rules) -> None:
        self.book = book
        self.world = World(rules, number, book.perceive, book.intercept_table)
        self.memory = Memory()

    def act(self, percept: Percept) -> Command:
        scene, book, memory = self.world.update(percept), self.book, self.memory
        remember(scene, memory)
        action = decide(scene, book, memory)
        validate(action)
        command = Command(action)
        if percept.full_state is None:
            command.view, command.turn_neck = book.look(scene, action)
        if percept.full_state is None or memory.passing:
            command.say, attend = book.talk(scene, memory.passing)
            if attend != memory.attending:
                command.attention = memory.attending = attend
        self.world.did(command)
        return command


def decide(scene: Scene, book: Playbook, memory: Memory) -> Action:
    """The body's action for this cycle."""
    mode = scene.mode.what
    if mode in LINE_UPS:
        return line_up(scene, book)
    if mode in SHOOT_OUT:
        return play_shoot_out(scene, book, memory)
    if has_lost_ball(scene):
        return SEARCH_TURN
    if mode is not Mode.PLAY_ON:
        return play_restart(scene, book, memory)
    return keep_goal(scene, book, memory) if scene.me.goalie else play_outfield(scene, book, memory)


def remember(scene: Scene, memory: Memory) -> None:
    """Let a cycle pass."""
    memory.passing = None
    memory.choice_age += 1
    if not scene.me.can_kick:
        memory.set_up_touches = 0
    if memory.took_restart:
        race = scene.race
        touched = memory.choice_age > 1 and min(race.teammate_cycles, race.opponent_cycles) == 0
        whistle = scene.mode_age == 0 and scene.mode.what is not Mode.PLAY_ON
        memory.took_restart = not (touched or whistle or memory.choice_age > RESTART_BAN)
