"""Chooses an activation by its number, since compiled code cannot index a list of functions."""

from collections.abc import Callable, Sequence

from ann.arrays import Floats
from ann.core.machine.compiling import compiled
from ann.core.machine.exponentials import quickened
from ann.core.machine.lanes import each, spans

Function = Callable[..., float]


def switch(pairs: Sequence[tuple[Function, Function]]) -> Callable[..., None]:
    """Build `if place == 0: … elif place == 1: …` from each activation's f and slope."""
    if not pairs:
        return compiled(lambda place, sloping, net, Y, out: None)
    f, slope = map(quickened, pairs[0])
    try_the_rest = switch(pairs[1:])

    @compiled
    def apply(place: int, sloping: bool, net: Floats, Y: Floats, out: Floats) -> None:
        if place > 0:
            try_the_rest(place - 1, sloping, net, Y, out)
        elif sloping:
            for s in spans(len(net)):
                out[s] = each(slope, net[s], Y[s])
        else:
            for s in spans(len(net)):
                out[s] = each(f, net[s])

    return apply
