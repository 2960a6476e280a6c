"""A trained network as a policy, which NumPy alone can play and a weights file can hold."""

import functools
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from soccer2d import Soccer2dError
from soccer2d.tactics.network import Layers
from soccer2d.team.playbook import Playbook
from soccer2d.team.policy.controls import Controls
from soccer2d.team.policy.observation import Observation
from soccer2d.team.policy.slot import OUTFIELD, check_shirts, condition_of, with_policy

POLICY_VERSION = 1  # Of the stored part, and of the observations and actions that it rests on.
ACTIVATIONS = ("tanh", "relu")

Array = NDArray[np.float64]


@dataclass(frozen=True)
class NetworkPolicy:
    """Fully connected layers, with the `activation` after each but the last.

    The outputs are a command, or else a score for each skill, of which the highest is taken.
    `shirts` and `when` say who plays by it in a match, as in `with_policy`.
    """

    controls: Controls
    layers: Layers  # Each is a list of units, and a unit is its weights and then its bias.
    activation: str = "tanh"
    shirts: Sequence[int] = OUTFIELD
    when: str = "always"

    def __post_init__(self) -> None:
        if self.activation not in ACTIVATIONS:
            raise Soccer2dError(f'`activation` must be "tanh" or "relu", not {self.activation!r}.')
        check_shirts(self.shirts)
        condition_of(self.when)
        size = len(self.controls.names)
        for depth, (weights, _) in enumerate(self._arrays, start=1):
            if (inputs := weights.shape[1]) != size:
                raise Soccer2dError(f"Layer {depth} takes {inputs} numbers, but is given {size}.")
            size = len(weights)
        if size != self.controls.action_size or not self.layers:
            wanted = f"{self.controls.action_size} for its {self.controls.actions}"
            raise Soccer2dError(f"The network's last layer has {size} units, but needs {wanted}.")

    def __call__(self, observation: Observation) -> int | Array:
        """Return the action for that observation."""
        *hidden, (last_weights, last_biases) = self._arrays
        values: Any = observation
        for weights, biases in hidden:
            sums = weights @ values + biases
            values = np.tanh(sums) if self.activation == "tanh" else np.maximum(sums, 0.0)
        outputs: Array = last_weights @ values + last_biases
        if self.controls.actions == "skills":
            return int(outputs.argmax())
        return outputs.clip(-1.0, 1.0)  # As a learning library does before each step.

    def applied_to(self, book: Playbook) -> Playbook:
        """Return a copy of the playbook that plays with this policy."""
        return with_policy(book, self, self.controls, self.shirts, self.when)

    def to_stored(self) -> dict[str, Any]:
        """Return the part of a weights file that holds this policy."""
        if type(self.controls) is not Controls or not isinstance(self.when, str):
            raise Soccer2dError(
                "A file cannot hold code, so it needs the plain `Controls` and a name for `when`."
            )
        play = {"shirts": [*map(int, self.shirts)], "when": self.when}
        network = {"activation": self.activation, "layers": self.layers}
        return {"version": POLICY_VERSION} | asdict(self.controls) | play | network

    @classmethod
    def from_stored(cls, part: Mapping[str, Any]) -> "NetworkPolicy":
        """Return the policy that `to_stored` gave that part for."""
        rest = dict(part)
        if rest.pop("version", None) != POLICY_VERSION:
            raise Soccer2dError(f'This soccer2d reads only version {POLICY_VERSION} of "policy".')
        given = {
            field.name: rest.pop(field.name) for field in fields(Controls) if field.name in rest
        }
        rest["shirts"] = tuple(rest.get("shirts", OUTFIELD))
        return cls(Controls(**given), **rest)

    @functools.cached_property
    def _arrays(self) -> list[tuple[Array, Array]]:
        matrices = [_matrix(layer, depth) for depth, layer in enumerate(self.layers, start=1)]
        return [(matrix[:, :-1].copy(), matrix[:, -1].copy()) for matrix in matrices]


def layers_of(parameters: Iterable[Any], mean: ArrayLike = 0.0, scale: ArrayLike = 1.0) -> Layers:
    """Return the layers for arrays or tensors in PyTorch's order: weights, biases, weights, ...

    A matrix of weights has a row for each unit. If the network was trained on
    (observation - mean) / scale, the first layer takes that step over. Numbers keep 32 bits.

    >>> layers_of([np.array([[2.0, -1.0]]), np.array([0.1])])
    [[[2.0, -1.0, 0.1]]]
    >>> layers_of([np.array([[2.0, -1.0]]), np.array([0.1])], mean=[1, 0], scale=[4, 2])
    [[[0.5, -0.5, -0.4]]]
    """
    arrays = [np.array(one.tolist(), float) for one in parameters]
    try:
        matrices = [np.column_stack(pair) for pair in zip(arrays[::2], arrays[1::2], strict=True)]
        first = matrices[0]
        first[:, :-1] /= np.asarray(scale)
        first[:, -1] -= (first[:, :-1] * np.asarray(mean)).sum(axis=1)
    except (ValueError, IndexError):
        shapes = ", ".join(str(array.shape) for array in arrays)
        raise Soccer2dError(f"These shapes do not fit as weights and biases: {shapes}.") from None
    # As text, a number of 32 bits has only the digits that it needs, which halves the file.
    return [matrix.astype(np.float32).astype(str).astype(float).tolist() for matrix in matrices]


def _matrix(layer: Any, depth: int) -> Array:
    try:
        matrix = np.array(layer)
        if matrix.ndim == 2 and matrix.dtype.kind in "if" and np.isfinite(matrix).all():
            return matrix.astype(float)
    except ValueError:  # Its units differ in length.
        pass
    raise Soccer2dError(f"Layer {depth} must be lists of finite numbers, all of one length.")
