"""The end of what a worker prints, kept in memory however much it prints."""

import os
import threading
from queue import SimpleQueue

_KEPT_BYTES = 1 << 20
_CUT = b"\0the run ends here\0"


class LogTail:
    """A pipe for a process to write to, at `descriptor`, and a thread that keeps it empty."""

    def __init__(self) -> None:
        reading, self.descriptor = os.pipe()
        self._tails: SimpleQueue[bytearray] = SimpleQueue()
        threading.Thread(target=self._drain, args=[reading], daemon=True).start()

    def take(self) -> str:
        """Return what was written since the last call."""
        os.write(self.descriptor, _CUT)  # It queues behind all that the process has written.
        return self._tails.get()[-_KEPT_BYTES:].decode(errors="replace")

    def close(self) -> None:
        os.close(self.descriptor)

    def _drain(self, reading: int) -> None:
        kept = bytearray()
        with os.fdopen(reading, "rb", buffering=0) as pipe:
            while chunk := pipe.read(1 << 16):
                del kept[:-_KEPT_BYTES]
                kept += chunk
                if (cut := kept.find(_CUT, -len(chunk) - len(_CUT))) >= 0:
                    self._tails.put(kept[:cut])
                    del kept[: cut + len(_CUT)]
