"""The coach's team sheet, as an `info` message of the coach language.

Of all that a coach may say, only such messages get through while the ball is in play. Each line of
the sheet is the name of a directive, and so has at most 8 characters.

>>> text = format_team_sheet(TeamSheet({2: 7, 3: -1}, keeper=2, lifeless=(3,)))
>>> text
'(info (6000 (true) "goal 2" "2 is 7" "3 is -1" "3 still"))'
>>> parse_team_sheet(f"(hear 50 online_coach_left {text})")
TeamSheet(types={2: 7, 3: -1}, keeper=2, lifeless=(3,))
"""

import re

from soccer2d.model.percepts import TeamSheet

UNDERSTAND_COACH = "(clang (ver 7 8))"  # A player who has not sent this gets no such message.
HEADING = re.compile(r'online_coach_\w+ \(info .*"goal (\d|1[01])"')
LINE = re.compile(r'"([1-9]|1[01]) is (-1|\d+)"')
LIFELESS = re.compile(r'"([1-9]|1[01]) still"')


def format_team_sheet(sheet: TeamSheet) -> str:
    """Return what the coach says."""
    lines = "".join(f' "{shirt} is {type_id}"' for shirt, type_id in sheet.types.items())
    lines += "".join(f' "{shirt} still"' for shirt in sheet.lifeless)
    return f'(info (6000 (true) "goal {sheet.keeper}"{lines}))'


def parse_team_sheet(message: str) -> TeamSheet | None:
    """Return the sheet in a `hear` message, or None if it holds none."""
    if not (heading := HEADING.search(message)):
        return None
    types = {int(shirt): int(type_id) for shirt, type_id in LINE.findall(message)}
    return TeamSheet(types, int(heading[1]), tuple(map(int, LIFELESS.findall(message))))
