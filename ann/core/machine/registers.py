"""The machine code of `lanes.py`, as LLVM vectors, which LLVM fits to any processor.

Nothing here is about neural networks, and no reader of the mathematics needs it.
"""

import operator
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from llvmlite import ir
from numba import config, extending, types
from numba.core import cgutils, codegen, imputils, typeconv

from ann.core.machine.lanes import add_up, column, each, spans

_FEATURES = codegen.get_host_cpu_features() if config.CPU_FEATURES is None else config.CPU_FEATURES
WIDTH = 8 if "+avx512f" in _FEATURES else 4  # lanes: a square tile of them must fit the registers

_f64, _i64, _i32 = ir.DoubleType(), ir.IntType(64), ir.IntType(32)
_vector, _pair = ir.VectorType(_f64, WIDTH), ir.ArrayType(_i64, 2)
_mask, _shuffle = ir.VectorType(ir.IntType(1), WIDTH), ir.VectorType(_i32, WIDTH)
_pack, _unpack = cgutils.pack_array, cgutils.unpack_tuple


# Types


class _Held(types.Type):
    """A value in registers. A narrower one widens to it, as in NumPy's broadcasting."""

    def __init__(self, name: str, machine_type: Any, narrower: Any = None) -> None:
        super().__init__(name)
        self.machine_type, self.narrower = machine_type, narrower

    def can_convert_from(self, context: Any, other: Any) -> Any:
        widens = self.narrower and context.can_convert(other, self.narrower)
        return typeconv.Conversion.safe if widens else None


class _Spans(types.SimpleIteratorType):
    machine_type = _pair.as_pointer()  # to the next span


_LANES = _Held("Lanes", _vector, narrower=types.float64)
_TILE = _Held("Tile", ir.ArrayType(_vector, WIDTH), narrower=_LANES)
_SPAN = _Held("Span", _pair)  # where it starts, and where the whole row ends
_SPANS, _TWO_SPANS = _Spans("Spans", _SPAN), types.UniTuple(_SPAN, 2)
_ROW, _MATRIX, _ANY_MATRIX = types.float64[::1], types.float64[:, ::1], types.float64[:, :]


@extending.register_model(_Held)
@extending.register_model(_Spans)
def _model(manager: Any, kind: Any) -> Any:
    return extending.models.PrimitiveModel(manager, kind, kind.machine_type)


@extending.lower_cast(types.Number, _Held)
@extending.lower_cast(_Held, _Held)
def _widen(context: Any, builder: Any, narrow: Any, wide: Any, value: Any) -> Any:
    value = context.cast(builder, value, narrow, wide.narrower)
    return _repeat(builder, value) if wide == _LANES else _pack(builder, [value] * WIDTH)


def _teach(function: Any, result: Any, *parameters: Any) -> Callable[[Any], None]:
    """Have the decorated function emit the machine code of `function` for these types."""
    held = {kind for kind in parameters if isinstance(kind, _Held)}

    def typer(context: Any) -> Any:
        def type_of_call(a: Any, b: Any = None, c: Any = None) -> Any:
            given = [kind for kind in (a, b, c) if kind is not None]
            if len(given) != len(parameters) or (held and held.isdisjoint(given)):
                return None  # 1 + 1 must not widen
            return result(*parameters) if all(map(context.can_convert, given, parameters)) else None

        return type_of_call

    def learn(emit: Any) -> None:
        def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            def opened(kind: Any, value: Any) -> Any:
                is_array = isinstance(kind, types.Array)
                return context.make_array(kind)(context, builder, value) if is_array else value

            return emit(builder, *map(opened, signature.args, values))

        extending.type_callable(function)(typer)
        extending.lower_builtin(function, *parameters)(lower)

    return learn


# Spans


@_teach(spans, _SPANS, types.int64)
def _first_span(builder: Any, count: Any) -> Any:
    return cgutils.alloca_once_value(builder, _pack(builder, [_i64(0), count]))


@extending.lower_builtin("iternext", _SPANS)
@imputils.iternext_impl(imputils.RefType.UNTRACKED)
def _next_span(context: Any, builder: Any, signature: Any, values: Any, result: Any) -> None:
    span = builder.load(values[0])
    start, end = _unpack(builder, span)
    result.set_valid(builder.icmp_signed("<", start, end))
    result.yield_(span)
    builder.store(_pack(builder, [builder.add(start, _i64(WIDTH)), end]), values[0])


# Memory


@_teach(operator.getitem, _LANES, _ROW, _SPAN)
def _read_row(builder: Any, row: Any, s: Any) -> Any:
    return _read(builder, [row.data], s)[0]


@_teach(operator.setitem, types.none, _ROW, _SPAN, _LANES)
def _write_row(builder: Any, row: Any, s: Any, lanes: Any) -> None:
    _write(builder, [row.data], s, [lanes])


@_teach(operator.getitem, _TILE, _MATRIX, _TWO_SPANS)
def _read_tile(builder: Any, matrix: Any, place: Any) -> Any:
    i, s = _unpack(builder, place)
    return _pack(builder, _read(builder, _rows(builder, matrix, i), s))


@_teach(operator.setitem, types.none, _MATRIX, _TWO_SPANS, _TILE)
def _write_tile(builder: Any, matrix: Any, place: Any, tile: Any) -> None:
    i, s = _unpack(builder, place)
    _write(builder, _rows(builder, matrix, i), s, _unpack(builder, tile))


@_teach(column, _TILE, _ANY_MATRIX, _SPAN, types.uint64)
def _read_column(builder: Any, matrix: Any, i: Any, j: Any) -> Any:
    across = builder.mul(j, _unpack(builder, matrix.strides)[1])
    cells = [_bytes_on(builder, row, across) for row in _rows(builder, matrix, i)]
    return _pack(builder, [_repeat(builder, builder.load(cell)) for cell in cells])


def _rows(builder: Any, matrix: Any, i: Any) -> list[Any]:
    """Return the addresses of a span of rows. Spare rows repeat the last, which does no harm."""
    start, end = _unpack(builder, i)
    last, down = builder.sub(end, _i64(1)), _unpack(builder, matrix.strides)[0]
    wanted = [builder.add(start, _i64(n)) for n in range(WIDTH)]
    rows = [builder.select(builder.icmp_signed("<", row, last), row, last) for row in wanted]
    return [_bytes_on(builder, matrix.data, builder.mul(row, down)) for row in rows]


def _read(builder: Any, rows: list[Any], s: Any) -> list[Any]:
    registers = [cgutils.alloca_once(builder, _vector) for _ in rows]
    for start, mask in _whole_or_part(builder, s):
        for row, register in zip(rows, registers, strict=True):
            how = builder.gep(row, [start]), _i32(8), mask, _vector(None)
            builder.store(_call(builder, "masked.load", _vector, *how), register)
    return [builder.load(register) for register in registers]


def _write(builder: Any, rows: list[Any], s: Any, registers: list[Any]) -> None:
    for start, mask in _whole_or_part(builder, s):
        for row, lanes in zip(rows, registers, strict=True):
            how = lanes, builder.gep(row, [start]), _i32(8), mask
            _call(builder, "masked.store", ir.VoidType(), *how)


def _whole_or_part(builder: Any, s: Any) -> Iterator[tuple[Any, Any]]:
    """Yield a span's start and live lanes in both arms of an `if`, as only a part needs masking."""
    start, end = _unpack(builder, s)
    left = builder.sub(end, start)
    with builder.if_else(builder.icmp_signed(">=", left, _i64(WIDTH))) as (whole, part):
        with whole:
            yield start, _mask([True] * WIDTH)
        with part:
            lanes = ir.VectorType(_i64, WIDTH)(list(range(WIDTH)))
            yield start, builder.icmp_signed("<", lanes, _repeat(builder, left))


# Arithmetic


def _on_lanes(instruction: str, builder: Any, a: Any, b: Any) -> Any:
    return getattr(builder, instruction)(a, b)


def _on_tiles(instruction: str, builder: Any, a: Any, b: Any) -> Any:
    rows = map(getattr(builder, instruction), _unpack(builder, a), _unpack(builder, b))
    return _pack(builder, list(rows))


for _name, _instruction in {"add": "fadd", "sub": "fsub", "mul": "fmul", "truediv": "fdiv"}.items():
    for _operator in (getattr(operator, _name), getattr(operator, "i" + _name)):
        _teach(_operator, _LANES, _LANES, _LANES)(partial(_on_lanes, _instruction))
        _teach(_operator, _TILE, _TILE, _TILE)(partial(_on_tiles, _instruction))


@_teach(add_up, types.float64, _LANES)
def _add_up_lanes(builder: Any, lanes: Any) -> Any:
    return _call(builder, "vector.reduce.fadd", _f64, _f64(-0.0), lanes, fastmath=["reassoc"])


@_teach(add_up, _LANES, _TILE)
def _add_up_rows(builder: Any, tile: Any) -> Any:
    """Fold each two registers into one, adding lanes 1, 2, then 4 apart, until one is left."""
    rows, apart = _unpack(builder, tile), 1
    while len(rows) > 1:
        firsts = [WIDTH + n - apart if n & apart else n for n in range(WIDTH)]
        sides = _shuffle(firsts), _shuffle([n + apart for n in firsts])
        rows = [
            builder.fadd(*(builder.shuffle_vector(a, b, side) for side in sides))
            for a, b in zip(rows[::2], rows[1::2], strict=True)
        ]
        apart *= 2
    return rows[0]


@extending.type_callable(each)
def _type_of_each(context: Any) -> Any:
    return lambda function, a, b=None: _LANES


@extending.lower_builtin(each, types.Function, types.VarArg(_LANES))
def _each(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    """Emit a loop over the lanes, of which LLVM's vectoriser leaves only vector instructions."""
    function, *arguments = signature.args
    call = function.get_call_type(context.typing_context, [types.float64] * len(arguments), {})
    registers = [cgutils.alloca_once_value(builder, lanes) for lanes in values[1:]]
    rows = [builder.bitcast(register, _f64.as_pointer()) for register in registers]
    with cgutils.for_range(builder, _i64(WIDTH)) as loop:
        cells = [builder.gep(row, [loop.index]) for row in rows]
        value = context.get_function(function, call)(builder, list(map(builder.load, cells)))
        builder.store(context.cast(builder, value, call.return_type, types.float64), cells[0])
        last_block = builder.block
    # Unrolled, the loop would be gone before the vectoriser saw it. Hints start with themselves.
    hint = builder.module.add_metadata(["llvm.loop.unroll.disable"])
    hints = builder.module.add_metadata([hint, f"unique {len(builder.module.metadata)}"])
    hints.operands = (hints, hint)
    last_block.terminator.set_metadata("llvm.loop", hints)
    return builder.load(registers[0])


def _repeat(builder: Any, value: Any) -> Any:
    vector = builder.insert_element(ir.VectorType(value.type, WIDTH)(None), value, _i32(0))
    return builder.shuffle_vector(vector, vector, _shuffle(None))


def _bytes_on(builder: Any, pointer: Any, count: Any) -> Any:
    as_bytes = builder.bitcast(pointer, cgutils.voidptr_t)
    return builder.bitcast(builder.gep(as_bytes, [count]), pointer.type)


def _call(builder: Any, name: str, result: Any, *arguments: Any, **options: Any) -> Any:
    kind = ir.FunctionType(result, [argument.type for argument in arguments])
    function = cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}.v{WIDTH}f64")
    return builder.call(function, arguments, **options)
