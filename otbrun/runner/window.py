"""Frames on the screen: to watch a run, or to drag a first box. It takes Tk, as our OpenCV is headless."""

import logging
import time
from collections.abc import Iterator
from math import isfinite
from typing import Any

import cv2

from otbrun.errors import InputError
from otbrun.sequences.footage import Footage
from otbrun.sequences.frames import frame_rate, stream
from otbrun.trackers.contract import Box, Frame

log = logging.getLogger(__name__)

_NARROWEST = 640
_SHARE_OF_SCREEN = 0.85


class NoScreenError(InputError):
    """No window can be opened here."""


class Window:
    """A frame, enlarged or reduced to fit the screen, and a box on it."""

    def __init__(self) -> None:
        try:
            import tkinter
        except ImportError:
            raise NoScreenError("this Python has no tkinter to open a window with") from None
        try:
            self.root = tkinter.Tk(className="otbrun")
        except tkinter.TclError:
            raise NoScreenError("there is no screen to open a window on") from None
        self.is_open, self.zoom = True, 1.0
        self.canvas = tkinter.Canvas(self.root, highlightthickness=0)
        self._photo = tkinter.PhotoImage(master=self.root)
        self.canvas.pack()
        self.canvas.create_image(0, 0, image=self._photo, anchor="nw")
        self._outline = self.canvas.create_rectangle(0, 0, 0, 0, outline="#00FF00", width=2)
        self.root.protocol("WM_DELETE_WINDOW", self.close)
        self.root.bind("<Escape>", lambda event: self.close())

    def show(self, frame: Frame, title: str) -> None:
        height, width = frame.shape[:2]
        room = min(self.root.winfo_screenwidth() / width, self.root.winfo_screenheight() / height)
        self.zoom = min(max(_NARROWEST // width, 1), _SHARE_OF_SCREEN * room)
        width, height = max(round(width * self.zoom), 1), max(round(height * self.zoom), 1)
        pixels = cv2.resize(frame, (width, height), interpolation=cv2.INTER_AREA).tobytes()
        self._photo.configure(data=b"P6 %d %d 255 %b" % (width, height, pixels), format="PPM")
        self.canvas.configure(width=width, height=height)
        self.root.title(title)

    def draw(self, box: Box | list[float]) -> None:
        x, y, w, h = (value * self.zoom if isfinite(value) else -9 for value in box)
        self.canvas.coords(self._outline, x, y, x + w, y + h)

    def close(self) -> None:
        if self.is_open:
            self.is_open = False
            self.root.destroy()


class Viewer:
    """Plays runs as they are tracked, no faster than their footage. Without the window they run on."""

    def __init__(self) -> None:
        try:
            self._window = Window()
        except NoScreenError as error:
            raise InputError(f"--show: {error}; `otbrun render` draws the boxes into a video") from None
        self._window.root.bind("<space>", self._pause)
        self._frames: Iterator[Frame] = iter(())
        self._is_paused, self._period, self._due = False, 0.0, 0.0

    def advance(self, title: str, footage: Footage, number: int, box: list[float]) -> None:
        """Show a run's frames one after another, from `number` 1."""
        window = self._window
        if not window.is_open:
            return
        if number == 1:
            self._frames, self._period = stream(footage), 1 / frame_rate(footage)
        window.show(next(self._frames), f"{title}, frame {number} (space pauses)")
        window.draw(box)
        window.root.update()
        while window.is_open and (self._is_paused or time.monotonic() < self._due):
            time.sleep(0.002)
            window.root.update()
        self._due = time.monotonic() + self._period

    def close(self) -> None:
        self._window.close()

    def _pause(self, event: object) -> None:
        self._is_paused = not self._is_paused


def drag_box(frame: Frame, name: str) -> Box:
    """Return the box that the user drags and confirms, in whole pixels."""
    window, corners, chosen = Window(), [(0, 0), (0, 0)], list[Box]()
    height, width = frame.shape[:2]

    def box() -> Box:
        (left, right), (top, bottom) = map(sorted, zip(*corners, strict=True))
        return left, top, right - left, bottom - top

    def move(event: Any, moved: int) -> None:
        x, y = round(event.x / window.zoom), round(event.y / window.zoom)
        corners[-moved:] = [(min(max(x, 0), width), min(max(y, 0), height))] * moved
        window.draw(box())

    def confirm(event: object) -> None:
        if min(box()[2:]) > 0:
            chosen.append(box())
            window.close()

    window.canvas.bind("<ButtonPress-1>", lambda event: move(event, 2))
    window.canvas.bind("<B1-Motion>", lambda event: move(event, 1))
    for key in "<Return>", "<KP_Enter>", "<space>":
        window.root.bind(key, confirm)
    window.show(frame, f"{name}: drag a box around the target, then press Enter")
    log.info("drag a box around the target in the window, then press Enter")
    while window.is_open:  # Tk's own loop would not hear Ctrl-C.
        window.root.update()
        time.sleep(0.01)
    if not chosen:
        raise InputError("no box was chosen; drag one and press Enter, or pass --box X,Y,W,H")
    return chosen[0]
