import signal

import pytest

from soccer2d.cli.stopping import CLEANING_TIME, Interrupter


def test_a_signal_waits_during_the_cleaning_and_counts_again_afterwards():
    interrupter = Interrupter()
    with pytest.raises(KeyboardInterrupt):
        interrupter(signal.SIGINT, None)
    first = interrupter.raised_at
    interrupter(signal.SIGTERM, None)
    assert interrupter.raised_at == first
    interrupter.raised_at -= CLEANING_TIME + 1
    with pytest.raises(KeyboardInterrupt):
        interrupter(signal.SIGTERM, None)
