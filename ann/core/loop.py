"""The two doors into compiled code: the training loop, and a pass that changes nothing."""

from typing import NamedTuple

import numpy as np

from ann.arrays import Floats
from ann.core.backprop import backward, compare, forward, learn
from ann.core.batches import Feed, arrange, load
from ann.core.curves import Curve, note
from ann.core.machine.compiling import entry_point
from ann.core.machine.kernels import all_finite
from ann.core.network import Network, Signals
from ann.core.optimizers import Optimizer

DONE, REACHED_GOAL, DIVERGED = range(3)


class Tally(NamedTuple):
    """Where the losses go."""

    per_update: Curve
    per_epoch: Curve
    epoch_so_far: Floats  # one number: this epoch's share of its mean loss


@entry_point
def train(
    network: Network,
    optimizer: Optimizer,
    feed: Feed,
    batches: tuple[Signals, Signals],
    tally: Tally,
    start: int,
    stop: int,
    goal: float,
) -> tuple[int, int]:
    """Go from `start` updates to `stop`, or to an epoch whose loss is at most `goal`.

    `batches` has room for a full batch, and for an epoch's last one, which may be smaller.
    Return the number of updates and the reason for stopping. After DIVERGED the number may
    still be one too high, which going up to it again shows.
    """
    samples = len(feed.X)
    per_epoch = (samples + feed.batch - 1) // feed.batch
    epoch, place = divmod(start, per_epoch)
    reached, reason = stop, DONE

    for number in range(start + 1, stop + 1):
        ends_epoch = place == per_epoch - 1
        signals = batches[1] if ends_epoch else batches[0]
        arrange(feed, epoch)
        load(feed, place * feed.batch, signals)

        learn(network, signals, optimizer, number)

        loss = signals.loss[0]
        if not (np.isfinite(loss) and all_finite(signals.net.flat) and all_finite(optimizer.r)):
            return number - 1, DIVERGED

        note(tally.per_update, number, loss)
        tally.epoch_so_far[0] += loss * (len(signals.L) / samples)
        place += 1
        if ends_epoch:
            epoch, place = epoch + 1, 0
            epoch_loss, tally.epoch_so_far[0] = tally.epoch_so_far[0], 0.0
            note(tally.per_epoch, epoch, epoch_loss)
            if epoch_loss <= goal:
                reached, reason = number, REACHED_GOAL
                break

    # A weight that is not finite spoils the next net, so only the last update is unchecked.
    if reached > start and not all_finite(optimizer.parameters):
        return reached - 1, DIVERGED
    return reached, reason


@entry_point
def evaluate(network: Network, signals: Signals, has_targets: bool) -> None:
    """Go forward from Y[0], and with targets also back."""
    forward(network, signals)
    if has_targets:
        compare(network, signals)
        backward(network, signals)
