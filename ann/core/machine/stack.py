"""One matrix per layer, indexed by the layer's number: `W[1]`, `Y[0]`, `S[k]`.

The matrices lie end to end in one flat array. The second half of this file teaches Numba to
index a stack too, at the cost of three loads, which is what lets `backprop.py` say `W[k]`.
"""

import operator
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

import numpy as np
from numba import extending, types
from numba.core import cgutils
from numba.np.arrayobj import populate_array

from ann.arrays import Floats, Ints, frozen

Shapes = tuple[tuple[int, int], ...]
ABSENT = (0, 0)  # the shape of a layer that has no such matrix: there is no W[0]


class Stack(Mapping[int, Floats]):
    """Maps a layer's number to its matrix, a view into `flat`."""

    def __init__(self, shapes: Shapes, flat: Floats | None = None) -> None:
        self.shapes = shapes
        self.table, self._places, size = _layout(shapes)
        self.flat = aligned_zeros(size) if flat is None else flat

    def __getitem__(self, k: int) -> Floats:
        if k not in self._places:
            raise KeyError(f"{k!r} is not among the layers that have this matrix: {list(self)}")
        return self.flat[self._places[k]].reshape(self.shapes[k])

    def __iter__(self) -> Iterator[int]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)

    def __repr__(self) -> str:
        return repr(dict(self))

    def frozen(self, upto: int | None = None) -> "Stack":
        """Return a read-only copy, of all layers or of those up to this one."""
        return Stack(self.shapes if upto is None else self.shapes[: upto + 1], frozen(self.flat))

    def sealed(self) -> "Stack":
        """Make this very stack read-only, which spares a copy."""
        self.flat.flags.writeable = False
        return self


def aligned_zeros(count: int) -> Floats:
    """Return zeros that start on a cache line. A span across two lines takes twice as long."""
    room = np.zeros(count + 7)
    return room[-room.ctypes.data % 64 // room.itemsize :][:count]


def cells(matrix: Floats) -> Floats:
    """View a layer's matrix, or a row of the data, as one row of numbers."""
    return matrix.reshape(-1)


@lru_cache(maxsize=1024)
def _layout(shapes: Shapes) -> tuple[Ints, dict[int, slice], int]:
    """Return each layer's (start, rows, columns), the same as slices, and the total size."""
    table, places, start = [], {}, 0
    for k, (rows, columns) in enumerate(shapes):
        table.append((start, rows, columns))
        if rows:
            places[k] = slice(start, start + rows * columns)
        start += rows * columns
    return np.array(table, dtype=np.int64), places, start


class _StackType(types.Type):
    """A stack as compiled code sees it."""


_STACK = _StackType("Stack")
_ROW, _MATRIX = types.float64[::1], types.float64[:, ::1]
_MEMBERS = [("flat", _ROW), ("table", types.int64[:, ::1])]

extending.typeof_impl.register(Stack)(lambda stack, context: _STACK)
extending.make_attribute_wrapper(_StackType, "flat", "flat")


@extending.register_model(_StackType)
class _StackModel(extending.models.StructModel):
    def __init__(self, manager: Any, stack_type: Any) -> None:
        super().__init__(manager, stack_type, _MEMBERS)


@extending.unbox(_StackType)
def _from_python(stack_type: Any, stack: Any, c: Any) -> Any:
    native = cgutils.create_struct_proxy(stack_type)(c.context, c.builder)
    for name, member_type in _MEMBERS:
        member = c.pyapi.object_getattr_string(stack, name)
        setattr(native, name, c.unbox(member_type, member).value)
        c.pyapi.decref(member)
    return extending.NativeValue(native._getvalue(), is_error=c.pyapi.c_api_error())


@extending.type_callable(operator.getitem)
def _type_of_layer(context: Any) -> Any:
    return lambda stack, k: _MATRIX if stack == _STACK and isinstance(k, types.Integer) else None


@extending.lower_builtin(operator.getitem, _StackType, types.Integer)
def _layer(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """Emit the machine code of `Stack.__getitem__`."""
    stack = cgutils.create_struct_proxy(_STACK)(context, builder, value=arguments[0])
    flat, table = (
        context.make_array(member_type)(context, builder, getattr(stack, name)).data
        for name, member_type in _MEMBERS
    )
    k = context.cast(builder, arguments[1], signature.args[1], types.int64)
    row = builder.gep(table, [builder.mul(k, k.type(3))])
    start, rows, columns = (builder.load(builder.gep(row, [k.type(i)])) for i in range(3))
    return _view(context, builder, _MATRIX, builder.gep(flat, [start]), [rows, columns])


@extending.type_callable(cells)
def _type_of_cells(context: Any) -> Any:
    return lambda matrix: _ROW if matrix in (_MATRIX, _ROW) else None


@extending.lower_builtin(cells, types.Array)
def _cells(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """Emit the machine code of `cells`. Numba's own `reshape` would cost a call."""
    matrix = context.make_array(signature.args[0])(context, builder, arguments[0])
    return _view(context, builder, _ROW, matrix.data, [matrix.nitems])


def _view(context: Any, builder: Any, array_type: Any, data: Any, shape: list[Any]) -> Any:
    item = shape[0].type(array_type.dtype.bitwidth // 8)
    strides = [*(builder.mul(columns, item) for columns in shape[1:]), item]
    array = context.make_array(array_type)(context, builder)
    populate_array(array, data, shape, strides, item, meminfo=None)
    return array._getvalue()
