"""Which neurons of a layer are drawn when there is no room for all of them."""

from functools import lru_cache

from ann.explanation.selection import Selection

GAP = -1  # stands for the neurons left out, and is drawn as an ellipsis


@lru_cache(maxsize=512)
def window(size: int, room: int, focus: int = 0) -> tuple[int, ...]:
    """Fill at most `room` places with neurons, keeping the first, the last and the focus."""
    room = max(room, 5)
    if size <= room:
        return tuple(range(size))
    if focus < room - 2:
        return (*range(room - 2), GAP, size - 1)
    if focus >= size - (room - 2):
        return (0, GAP, *range(size - (room - 2), size))
    first = focus - (room - 4) // 2
    return (0, GAP, *range(first, first + room - 4), GAP, size - 1)


def windows(
    sizes: tuple[int, ...], room: int, selection: Selection | None
) -> tuple[tuple[int, ...], ...]:
    """Return every layer's window, each around its part in the selection."""
    focus = {}
    if selection:
        focus[selection.k] = selection.i
        if selection.kind == "weight":
            focus[selection.k - 1] = selection.j
    return tuple(window(size, room, focus.get(k, 0)) for k, size in enumerate(sizes))


def hidden_by(shown: tuple[int, ...], place: int) -> int:
    """Return the neuron at a place, or for an ellipsis the middle one of those it hides."""
    return shown[place] if shown[place] != GAP else (shown[place - 1] + shown[place + 1]) // 2
