from dataclasses import fields

import pytest

from soccer2d.logs.recording import CommandLog, Entry, Moment, Sender
from soccer2d.model.calls import Side
from soccer2d.model.commands import Command, Dash


def test_a_command_log_gives_back_its_entries():
    sender, log = Sender(Side.LEFT, 7), CommandLog()
    messages = [Command(Dash(50.0), 10.0, say="hi", point=()), "(referee play_on)", Command()]
    entries = [Entry(Moment(cycle, 0), sender, one) for cycle, one in enumerate(messages)]
    assert not log
    for entry in entries:
        log.append(entry)
    assert [*log] == entries and len(log) == 3 and log[-2] == entries[1]
    with pytest.raises(IndexError):
        log[3]


def test_a_command_log_keeps_every_part_of_a_command():
    command, log = Command(*range(1, len(fields(Command)) + 1)), CommandLog()
    log.add_commands(Moment(3, 0), [(Sender(Side.LEFT, 7), command)] * 2)
    assert [entry.message for entry in log] == [command] * 2
