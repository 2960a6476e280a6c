"""The `server_param`, `player_param` and `player_type` messages, which logs hold too."""

import dataclasses
import math
from collections.abc import Iterable
from typing import Any, TypeVar

from soccer2d.model.rules import PlayerParams, PlayerType, Rules, ServerParams
from soccer2d.protocol.sexp import by_name, parse

Params = TypeVar("Params", ServerParams, PlayerParams, PlayerType)

RULE_MESSAGES = ("(server_param ", "(player_param ", "(player_type ")
MOST_TYPES = 1000  # A damaged log must not ask for billions.
SWITCHES = {"true": "1", "false": "0"}  # As librcsc's tools write them in a log.
WHOLE_SECONDS = ("half_time", "extra_half_time")


def parse_rules(messages: Iterable[str]) -> Rules:
    """The rules that the messages give. Whatever they leave out keeps its default."""
    server, player, types = ServerParams(), PlayerParams(), {0: PlayerType()}
    for message in messages:
        name, *pairs = parse(message)
        if name == "server_param":
            server = _read(ServerParams, pairs)
        elif name == "player_param":
            player = _read(PlayerParams, pairs)
        else:
            kind = _read(PlayerType, pairs)
            types[kind.id] = kind
    # If a datagram was lost, the default body stands in for that type.
    ids = range(min(player.player_types, MOST_TYPES))
    return Rules(server, player, tuple(types.get(id, PlayerType(id)) for id in ids))


def format_rules(rules: Rules) -> list[str]:
    """The messages that `parse_rules` reads."""
    return [
        _write("server_param", rules.server),
        _write("player_param", rules.player),
        *(_write("player_type", kind) for kind in rules.types),
    ]


def _read(schema: type[Params], pairs: list[Any]) -> Params:
    given = by_name(pairs)
    fields: Any = dataclasses.fields(schema)  # type: ignore[arg-type, unused-ignore]
    words = {field: given[field.name][0] for field in fields if field.name in given}
    return schema(**{f.name: f.type(float(SWITCHES.get(word, word))) for f, word in words.items()})


def _write(name: str, params: Any) -> str:
    pairs = (
        f"({key} {math.ceil(value) if key in WHOLE_SECONDS else value:g})"
        for key, value in dataclasses.asdict(params).items()
    )
    return f"({name} {''.join(pairs)})"
