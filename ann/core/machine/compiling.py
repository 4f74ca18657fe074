"""How the core is compiled. Numba turns these Python functions into one machine-code loop.

They also run as they are: set NUMBA_DISABLE_JIT=1 to print from them or use a debugger.
"""

import hashlib
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np

import ann.core.machine.registers  # noqa: F401 (importing it teaches Numba about lanes)

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS: dict[str, Any] = {
    "_nrt": False,  # no reference counting, which would cost more than a small layer
    "error_model": "numpy",  # 1/0 is infinity, not an exception
    "fastmath": {"contract"},  # a × b + c may be one instruction. No other liberty is taken.
}
_CORE = Path(__file__).parents[1]
_SOURCE = b"".join(file.read_bytes() for file in sorted(_CORE.rglob("*.py")))


def compiled(function: Function) -> Function:
    """Compile a function into its callers. It cannot allocate, so it writes into `out`."""
    inlined = numba.extending.register_jitable(forceinline=True, **_OPTIONS)
    return cast(Function, inlined(function))


def entry_point(function: Function) -> Function:
    """Compile a function that Python calls, and keep the result on disk.

    Every call must pass the same types as the first: working them out anew would take as long
    as hundreds of updates, so it is done only once.
    """
    if numba.config.DISABLE_JIT:
        return np.errstate(all="ignore")(function)  # overflow quietly, as machine code does
    # Numba's cache watches only the function's own file, so an edited activation would go
    # unnoticed. The cache is filed under this name, which now changes with any file of the core.
    function.__qualname__ += "_" + hashlib.sha256(_SOURCE).hexdigest()[:12]
    compiler = numba.njit(cache=True, nogil=True, **_OPTIONS)(function)
    machine_code = None

    @wraps(function)
    def call(*arguments: object) -> object:
        nonlocal machine_code
        if machine_code is None:
            machine_code = compiler.compile(tuple(map(numba.typeof, arguments)))
        return machine_code(*arguments)

    return cast(Function, call)
