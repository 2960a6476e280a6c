"""The far end of a Worker: `python -m soccer2d.answers.service`."""

import json
import os
import pickle
import signal
import sys
from pathlib import Path

from soccer2d.answers.confinement import confine


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which will end us.
    # Move the two pipes out of the way of `input` and `print`.
    with os.fdopen(os.dup(0), "rb") as requests, os.fdopen(os.dup(1), "wb") as replies:
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        sys.stdout = sys.stderr
        make_service, confined = pickle.load(requests)
        service, reply = make_service(), None
        if confined:
            confine(Path.cwd())
        while True:
            replies.write(json.dumps(reply).encode() + b"\n")
            replies.flush()
            if not requests.peek(1):
                return
            method, arguments = pickle.load(requests)
            reply = getattr(service, method)(*arguments)


if __name__ == "__main__":
    serve()
