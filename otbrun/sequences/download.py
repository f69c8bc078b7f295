"""Download one zip, with resume and retries."""

import email.utils
import http.client
import logging
import re
import ssl
import time
import urllib.error
import urllib.request
import zipfile
from pathlib import Path

from tqdm import tqdm

from otbrun.errors import InputError

log = logging.getLogger(__name__)

MAX_BYTES = 4 * 10**9
FRUITLESS_TRIES = 4
"""Twice as many where the server says when to come back."""
FIRST_PAUSE = 0.5
LONGEST_PAUSE = 600
_TIMEOUT = 60
_PASSING_STATUSES = {408, 429, 500, 502, 503, 504}
_CUTS = (urllib.error.URLError, http.client.HTTPException, ConnectionError, TimeoutError, ssl.SSLError)


def download(url: str, partial: Path) -> None:
    """Complete `partial` from `url`. A try that gains bytes is free; a few that gain none end it."""
    tries, most = 0, _size(partial)
    while True:
        asked = None
        try:
            return _continue(url, partial)
        except urllib.error.HTTPError as error:
            if error.code == http.HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE and most:
                return None  # It is all here already; the test of the zip has the last word.
            problem, asked = f"HTTP {error.code}", _pause_asked(error.headers.get("Retry-After", ""))
            if error.code not in _PASSING_STATUSES:
                raise InputError(problem) from error
        except _CUTS as error:
            problem = str(getattr(error, "reason", error)) or type(error).__name__
        tries, most = (0, _size(partial)) if _size(partial) > most else (tries + 1, most)
        if asked and asked > LONGEST_PAUSE:
            raise InputError(f"{problem}; the server asks to try again in {asked / 60:.0f} minutes")
        if tries >= FRUITLESS_TRIES * (1 if asked is None else 2):
            raise InputError(problem)
        if asked:
            log.info("%s: %s; waiting %.0f s, as the server asks", url, problem, asked)
        time.sleep(asked or (FIRST_PAUSE * 2 ** (tries - 1) if tries else 0))


def _pause_asked(retry_after: str) -> float | None:
    """Read the header, which gives seconds or a date."""
    if retry_after.strip().isdecimal():
        return float(retry_after)
    date = email.utils.parsedate_tz(retry_after)
    return max(email.utils.mktime_tz(date) - time.time(), 0) if date else None


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def _continue(url: str, partial: Path) -> None:
    have = _size(partial)
    headers = {"User-Agent": "otbrun"} | ({"Range": f"bytes={have}-"} if have else {})
    with urllib.request.urlopen(urllib.request.Request(url, headers=headers), timeout=_TIMEOUT) as response:
        # The length of a part says nothing of the file's: a server may send less than it was asked for.
        if part := re.match(r"bytes (\d+)-\d+/(\d+)?", response.headers.get("Content-Range", "")):
            if int(part[1]) > have:
                raise ConnectionError("the server sent another part than was asked for")
            have, total = int(part[1]), int(part[2]) if part[2] else None
        else:
            have, total = 0, response.length
        name = url.rpartition("/")[2]
        progress = tqdm(desc=name, total=total, initial=have, unit="B", unit_scale=True, disable=None)
        with partial.open("ab") as file, progress:
            file.truncate(have)
            while chunk := response.read1(1 << 20):
                have += file.write(chunk)
                progress.update(len(chunk))
                if max(have, total or 0) > MAX_BYTES:
                    raise InputError(f"larger than {MAX_BYTES // 10**9} GB")
    if _lacks_its_end(partial) if total is None else have < total:
        raise ConnectionError(f"the transfer stopped at {have} bytes")


def _lacks_its_end(partial: Path) -> bool:
    """Where the server gives no length, a zip's last record shows that all of it came."""
    with partial.open("rb") as file:
        return b"PK".startswith(file.read(2)) and not zipfile.is_zipfile(file)
