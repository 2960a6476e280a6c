"""Two decorators that make plain loops fast. Set NUMBA_DISABLE_JIT=1 to step through them."""

import sys
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.extending import is_jitted, register_jitable

from soccer2d.model.kernel_cache import keep_on_disk

Function = TypeVar("Function", bound=Callable[..., Any])

# Division by zero gives inf, as in NumPy. Unable to raise, loops need not count references.
OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    """Compile `function` when it is first called, and keep the machine code on disk."""
    compiled = numba.njit(**OPTIONS)(function)
    if is_jitted(compiled) and function.__module__.startswith("soccer2d."):
        keep_on_disk(compiled)
        # Pickled by name, as a function is, it need not be compiled again in another process.
        compiled.__reduce_ex__ = lambda protocol: function.__qualname__
    return cast(Function, compiled)


def formula(function: Function) -> Function:
    """Leave `function` as ordinary Python, but let kernels call a compiled copy of it."""
    return cast(Function, register_jitable(forceinline=True, **OPTIONS)(function))


class _CompileNotice(event.Listener):  # type: ignore[misc]
    """Tells the user, once, why nothing seems to be happening."""

    told = False

    def on_start(self, compilation: Any) -> None:
        module = compilation.data["dispatcher"].py_func.__module__ or ""
        if not self.told and module.startswith("soccer2d."):
            self.told = True
            # A notebook shows standard error in red, as if something had gone wrong.
            stream = sys.stdout if "ipykernel" in type(sys.stdout).__module__ else sys.stderr
            print("Compiling parts of soccer2d that have not run here before...", file=stream)

    def on_end(self, compilation: Any) -> None:
        pass


event.register("numba:compile", _CompileNotice())
