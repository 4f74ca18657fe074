"""Talks to a Player as the stage does, without a browser."""

import json
import struct
from itertools import count

import numpy as np

from ann.ui.stage.pacing import Crowd
from ann.ui.stage.player import Player

SIZES = {
    "graph": [665, 270],
    "output": [287, 270],
    "loss": [368, 270],
    "weights": [395, 181],
    "signals": [328, 181],
    "working": [573, 179],
}


def unpack(packed):
    """Read the wire format, independently of the code that writes it."""
    (length,) = struct.unpack_from("<Q", packed)

    def revive(value):
        if "$" not in value:
            return value
        item, start, *shape = value["$"]
        kind = {1: np.uint8, 4: np.float32, 8: np.float64}[item]
        return np.frombuffer(packed, kind, int(np.prod(shape)), 8 + length + start).reshape(shape)

    return json.loads(packed[8 : 8 + length], object_hook=revive)


class Remote:
    def __init__(self, experiment=None, sizes=SIZES):
        self.player, self.sizes, self._ids = Player(Crowd()), sizes, count()
        self.viewer = self.player.viewer
        if experiment:
            self.viewer.start(experiment)
        self.edition, self.at, self.html = "", [0, 0], ""
        self.ask()

    def request(self, **fields):
        body = {"id": next(self._ids), "edition": self.edition, "at": self.at, "start": self.at}
        body |= {"held": [], "playing": False, "command": None, "sizes": self.sizes, "dark": False}
        return body | fields

    def ask(self, show=0, **fields):
        """Send a request, and take one of its frames as being on the screen."""
        self.reply = reply = unpack(self.player.answer(self.request(**fields)))
        self.edition, self.frame = reply["edition"], reply["frames"][show]
        self.at, self.html = self.frame["moment"], reply.get("scenery", vars(self))["html"]
        return reply

    def do(self, command, /, value="", **values):
        """Give a command and see any journey through. Return the refusal, if there is one."""
        reply = self.ask(command={"do": command, "value": value, **values})
        while self.frame["progress"] is not None:
            self.ask(playing=True)
        return reply["notice"]

    def option(self, name, value):
        return self.do("set_option", value, name=name)

    def train(self, epochs):
        return self.do("train_to", epochs, kind="epoch")

    def step(self, times=1, way="next"):
        for _ in range(times):
            self.at = self.frame[way]
            self.ask()

    def view(self, name):
        return unpack(self.frame["views"][name]["packed"].tobytes())

    def marks(self, name, kind):
        return [mark for mark in self.view(name)["marks"] if mark["kind"] == kind]

    def texts(self, name):
        return [text for mark in self.marks(name, "Texts") for text in mark["text"] if text]

    def trace(self, name, number=0):
        return self.view(name)["figure"]["data"][number]

    def layout(self, name):
        return self.view(name)["figure"]["layout"]

    @property
    def status(self):
        return self.frame["texts"]["status"]
