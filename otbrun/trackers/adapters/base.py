"""What the runner drives."""

from typing import Any

from otbrun.trackers.contract import Box, Frame


class Adapter:
    """Drives a tracker that follows our own contract. Subclasses translate for other contracts."""

    def __init__(self, tracker: Any) -> None:
        self.tracker = tracker

    def convert(self, frame: Frame) -> Any:
        """Put a frame in the tracker's format. This counts as decoding, not as the tracker's time."""
        return frame

    def init(self, image: Any, box: Box) -> None:
        self.tracker.init(image, box)

    def update(self, image: Any) -> Any:
        """Return a 0-based box or None; anything else is passed on for the runner to refuse."""
        return self.tracker.update(image)

    def close(self) -> None:
        """Free what the tracker holds outside this process."""
