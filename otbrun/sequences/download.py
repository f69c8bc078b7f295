"""Download one file, with resume and retries. Nothing else in otbrun opens a web address."""

import http.client
import re
import time
import urllib.error
import urllib.request
from pathlib import Path

from tqdm import tqdm

from otbrun.errors import InputError

MAX_BYTES = 4 * 10**9
FRUITLESS_TRIES = 4
FIRST_PAUSE = 0.5
_TIMEOUT = 60
_PASSING_STATUSES = {408, 429, 500, 502, 503, 504}


def download(url: str, partial: Path) -> None:
    """Complete `partial` from `url`. A try that gains bytes is free; a few that gain none end it."""
    tries, most = 0, _size(partial)
    while True:
        try:
            return _continue(url, partial)
        except urllib.error.HTTPError as error:
            if error.code == http.HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE and most:
                return None  # It is all here already; the test of the zip has the last word.
            problem = f"HTTP {error.code}"
            if error.code not in _PASSING_STATUSES:
                raise InputError(problem) from error
        except (urllib.error.URLError, http.client.HTTPException, ConnectionError, TimeoutError) as error:
            problem = str(getattr(error, "reason", error)) or type(error).__name__
        tries, most = (0, _size(partial)) if _size(partial) > most else (tries + 1, most)
        if tries == FRUITLESS_TRIES:
            raise InputError(problem)
        time.sleep(FIRST_PAUSE * 2 ** (tries - 1) if tries else 0)


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def _continue(url: str, partial: Path) -> None:
    have = _size(partial)
    headers = {"User-Agent": "otbrun"} | ({"Range": f"bytes={have}-"} if have else {})
    with urllib.request.urlopen(urllib.request.Request(url, headers=headers), timeout=_TIMEOUT) as response:
        resumed = re.match(r"bytes (\d+)-", response.headers.get("Content-Range", ""))
        have = min(have, int(resumed[1])) if resumed else 0
        total = None if response.length is None else have + response.length
        name = url.rpartition("/")[2]
        progress = tqdm(desc=name, total=total, initial=have, unit="B", unit_scale=True, disable=None)
        with partial.open("ab") as file, progress:
            file.truncate(have)
            while chunk := response.read1(1 << 20):
                have += file.write(chunk)
                progress.update(len(chunk))
                if max(have, total or 0) > MAX_BYTES:
                    raise InputError(f"larger than {MAX_BYTES // 10**9} GB")
    if total is not None and have < total:
        raise ConnectionError(f"the transfer stopped at {have} of {total} bytes")
