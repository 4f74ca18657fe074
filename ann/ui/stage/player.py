"""Answers the browser: takes in what is on its screen, obeys its command, and sends frames."""

import secrets
import threading
from dataclasses import replace
from typing import Any

import numpy as np

from ann.errors import InputError
from ann.figures.kit.palette import DARK, LIGHT
from ann.ui.stage import commands
from ann.ui.stage.frames import Frame
from ann.ui.stage.pacing import Crowd
from ann.ui.stage.reel import Reel
from ann.ui.stage.scenery import scenery
from ann.ui.stage.wire import Command, Request, pack
from ann.ui.viewing.moments import READY, Moment, last_place
from ann.ui.viewing.viewer import Viewer

RUN_AHEAD = 1.0  # seconds of training past what it has seen, that a browser may ask for

Reply = dict[str, Any]  # `browser/wire.js` lists its fields


class Player:
    def __init__(self, crowd: Crowd) -> None:
        self.viewer = Viewer()
        self.lock = threading.RLock()  # a download is made on a thread of its own
        self.is_playing = False
        self._crowd, self._reel = crowd, Reel(self.viewer)
        self._name = secrets.token_hex(6)  # by which a browser notices that the server restarted
        self._answered: tuple[str, str] = ("", "")  # a request's id, and the edition sent for it
        self._reply: Reply = {}

    @property
    def subject(self) -> object:
        """What the tabs speak of. When this changes, an open one is out of date."""
        return self.viewer.edition, self.viewer.moment.updates

    def answer(self, raw: object) -> bytes:
        """Reply to the browser's latest request. One that comes again is carried out once."""
        with self.lock, np.errstate(all="ignore"):  # the last finite weights may overflow a view
            try:
                request = Request.read(raw)
            except InputError:
                request = None
            if request is None:
                self._reply = self._greeting()
            elif request.id != self._answered[0]:
                self._reply = self._respond(request)
            elif self.viewer.edition != self._answered[1]:  # a widget beside the stage did that
                self._reply = self._respond(replace(request, command=None, edition=""))
            self._answered = (request.id if request else "", self.viewer.edition)
            return pack(self._reply | {"serial": secrets.token_hex(6)})

    def _greeting(self) -> Reply:
        viewer = self.viewer
        return {"edition": viewer.edition, "scenery": scenery(viewer, self._name), "frames": []}

    def _respond(self, request: Request) -> Reply:
        viewer = self.viewer
        self._take_in(request)
        if not viewer.sizes:  # the stage must be laid out before anything can be drawn for it
            return self._greeting() | {"answers": request.id}
        notice = self._obey(request.command) if request.command else None

        is_new = request.edition != viewer.edition
        order = "play" if viewer.goal else "pause" if viewer.must_pause else None
        frames = self._frames(request, is_new)
        if is_new:
            viewer.arrive(frames[0].moment)
        self.is_playing = not viewer.must_pause and (request.playing or order == "play")
        reply = self._greeting() if is_new else {"edition": viewer.edition}
        reply |= {"answers": request.id, "frames": frames, "order": order, "notice": notice}
        return reply | {"ahead": 1000 * self._reel.ahead}

    def _take_in(self, request: Request) -> None:
        """Bring the viewer in line with what the browser shows."""
        viewer = self.viewer
        if request.edition == viewer.edition and viewer.sizes:  # the browser has seen a frame
            viewer.arrive(self._bounded(request.at))
            viewer.must_pause = viewer.wants_attention = False
            viewer.goal = viewer.goal if request.playing else None
        palette = DARK if request.dark else LIGHT
        if request.sizes != viewer.sizes or palette != viewer.palette:
            viewer.sizes, viewer.palette = request.sizes, palette
            viewer.touch()

    def _obey(self, command: Command) -> str | None:
        """Carry a command out, or return why not."""
        self.viewer.link_problem = None  # the viewer has moved on, and the address may follow
        try:
            commands.obey(self.viewer, command)
        except InputError as error:
            return error.message(self.viewer.words)
        finally:
            self.viewer.touch()
        return None

    def _frames(self, request: Request, is_new: bool) -> list[Frame]:
        """In a new edition, the first frame is that of the moment on the screen."""
        viewer, reel = self.viewer, self._reel
        if viewer.goal:
            return [reel.towards(viewer.goal)]
        start = viewer.moment if is_new else self._bounded(request.start)
        if viewer.must_pause or not request.playing:
            return list(reel.around(start, frozenset() if is_new else request.held))
        here = [reel.at(start)] if is_new else []
        with self._crowd.turn(self._name) as players:
            return [*here, *reel.after(start, players, eager=start == viewer.moment)]

    def _bounded(self, moment: Moment) -> Moment:
        viewer, run = self.viewer, self.viewer.run
        if viewer.trial:
            return Moment(viewer.moment.updates, min(max(moment.place, READY), viewer.K))
        ahead = max(run.updates_in(RUN_AHEAD), 5 * run.updates_per_epoch)
        updates = min(moment.updates, max(viewer.furthest, run.updates) + ahead)
        return Moment(updates, min(moment.place, last_place(viewer.K)))
