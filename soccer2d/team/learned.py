"""What has been learned, such as weights or a policy, and the small JSON file that holds it."""

import dataclasses
import functools
import json
import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from soccer2d import Soccer2dError
from soccer2d.files import write_atomically
from soccer2d.model.choices import Weights
from soccer2d.skills.defending.duel import STATES, Move, QTable, press_by_table
from soccer2d.skills.valuation.learned_value import Network
from soccer2d.tactics.evaluation import Features
from soccer2d.tactics.marking.by_threat import mark_by_threat
from soccer2d.tactics.network import Layers, forward
from soccer2d.tactics.policies.action_chains import best_chain
from soccer2d.tactics.policies.foresight import slots_for
from soccer2d.tactics.runs.voronoi import voronoi_run
from soccer2d.team.playbook import Playbook
from soccer2d.team.policy import NetworkPolicy

FORMAT_VERSION = 1
TRAINED_VERSION = 1  # Of the part under the key "trained".
MAX_BYTES = 1_000_000
MAX_TRAINED_BYTES = 400_000  # For one lab.
WEIGHT_NAMES = tuple(weight.name for weight in dataclasses.fields(Weights))


class Trained(NamedTuple):
    """What a mission's training gave."""

    result: Any  # Plain data.
    code: str  # A digest of the student's code that trained it.


@dataclass(frozen=True)
class Learned:
    """Each part that is given changes one slot of a playbook."""

    team: str | None = None  # The built-in team that it goes with. None for a student's.
    weights: Mapping[str, float] = field(default_factory=dict)
    evaluation: Mapping[str, float] | None = None  # A1: it then plays by action chains.
    runs: Layers | None = None  # A5 for A3.
    threats: Layers | None = None  # A5 for A4: it then marks by threat.
    duel: QTable | None = None  # R10.
    trained: Mapping[int, Trained] = field(default_factory=dict)  # By lab.
    policy: NetworkPolicy | None = None  # It then decides in open play.
    value: Mapping[str, Any] | None = None  # A stored `Network`, which then chooses on the ball.

    def __repr__(self) -> str:
        """Journals know a team by this, so a later part is left out unless it changes the play."""
        unsaid = ("trained", *(name for name in ("policy", "value") if not getattr(self, name)))
        parts = (f"{name}={part!r}" for name, part in vars(self).items() if name not in unsaid)
        return f"Learned({', '.join(parts)})"

    def applied_to(self, book: Playbook) -> Playbook:
        """Return a copy of the playbook that plays with what was learned."""
        slots: dict[str, Any] = {"weights": dataclasses.replace(book.weights, **self.weights)}
        partial = functools.partial
        if self.value:
            slots |= slots_for(Network.from_stored(self.value))
        if self.evaluation:
            slots["choose_play"] = partial(best_chain, weights=Features(**self.evaluation))
        if self.runs:
            slots["make_run"] = partial(voronoi_run, judge=partial(forward, self.runs))
        if self.threats:
            slots["choose_role"] = partial(mark_by_threat, judge=partial(forward, self.threats))
        if self.duel:
            slots["press"] = partial(press_by_table, self.duel)
        book = dataclasses.replace(book, **slots)
        return self.policy.applied_to(book) if self.policy else book

    def save(self, path: Path | str) -> None:
        """Write the weights file. An interruption leaves any earlier file whole."""
        parts = {"version": FORMAT_VERSION} | dataclasses.asdict(self)
        if labs := {lab: one._asdict() for lab, one in sorted(self.trained.items())}:
            parts["trained"] = {"version": TRAINED_VERSION, "labs": labs}
        parts["policy"] = self.policy and self.policy.to_stored()
        lines = (f' "{name}": {json.dumps(part)}' for name, part in parts.items() if part)
        text = "{\n" + ",\n".join(lines) + "\n}\n"
        if self.policy and len(text) > MAX_BYTES:
            raise Soccer2dError(
                f"{path} was not written, because a weights file holds at most {MAX_BYTES:,} bytes"
                f" and this policy needs {len(text):,}."
            )
        write_atomically(Path(path), text)


def read_learned(path: Path | str) -> Learned:
    """Return what a weights file holds. An error says what is wrong with it."""
    path = Path(path)
    if path.stat().st_size > MAX_BYTES:
        raise Soccer2dError(f"{path} is over {MAX_BYTES // 1_000_000} MB, too big for weights.")
    try:
        parts = json.loads(path.read_bytes())
        if not isinstance(parts, dict) or "version" not in parts:
            raise ValueError('it has no "version"')
        if parts.pop("version") != FORMAT_VERSION:
            raise ValueError(f"this soccer2d reads only version {FORMAT_VERSION}")
        _check_names(parts, [part.name for part in dataclasses.fields(Learned)])
        if "trained" in parts:
            parts["trained"] = _read_trained(parts["trained"])
        if parts.get("policy") is not None:
            parts["policy"] = NetworkPolicy.from_stored(parts["policy"])
        return _checked(Learned(**parts))
    except Soccer2dError as error:
        raise Soccer2dError(f"The policy in {path} cannot be played. {error}") from None
    except json.JSONDecodeError as error:
        raise Soccer2dError(f"Line {error.lineno} of {path} is not JSON: {error.msg}.") from None
    except (ValueError, TypeError, AttributeError, RecursionError, OverflowError) as error:
        raise Soccer2dError(f"{path} is not a sound weights file: {error}.") from None


def _read_trained(part: Any) -> dict[int, Trained]:
    if part.get("version") != TRAINED_VERSION:
        raise ValueError(f'this soccer2d reads only version {TRAINED_VERSION} of "trained"')
    return {int(lab): Trained(**one) for lab, one in part.get("labs").items()}


def _checked(learned: Learned) -> Learned:
    if not isinstance(learned.team, str | None):
        raise ValueError('"team" must be a name')
    _check_names(learned.weights, WEIGHT_NAMES)
    numbers = [*learned.weights.values()]
    if learned.evaluation:
        numbers += Features(**learned.evaluation)
    for layers, inputs in ((learned.runs, 3), (learned.threats, 2)):
        if layers:
            numbers += [weight for layer in layers for unit in layer for weight in unit]
            sizes = [inputs, *map(len, layers)]
            fits = (len(unit) == sizes[i] + 1 for i, layer in enumerate(layers) for unit in layer)
            if not all(fits) or sizes[-1] != 1:
                raise ValueError("a network's layers do not fit together")
    if learned.duel:
        numbers += [value for row in learned.duel for value in row]
        if [*map(len, learned.duel)] != [len(Move)] * STATES:
            raise ValueError(f'"duel" needs {STATES} rows of {len(Move)} numbers')
    if learned.value is not None:
        Network.from_stored(learned.value)
    for number in numbers:
        if type(number) not in (int, float) or not math.isfinite(number):
            raise ValueError(f"{number!r} is not a plain number")
    return learned


def _check_names(given: Mapping[str, Any], known: Any) -> None:
    for name in given.keys() - known:
        raise ValueError(f"{name!r} is none of {', '.join(known)}")
