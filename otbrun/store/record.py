"""The run record: what made a result, and the checksum that shows it is whole."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from otbrun.errors import InputError
from otbrun.files import read_json, write_text

FORMAT_VERSION = 1


class DamagedRecordError(InputError):
    """A record that cannot be read, so that its run has to be repeated."""


@dataclass(frozen=True)
class Settings:
    """What all the runs in a tracker's folder share."""

    tracker: str
    parameters: dict[str, Any]
    code_sha256: str
    first_seed: int

    @classmethod
    def of(cls, tracker: str, parameters: dict[str, Any], code_sha256: str, first_seed: int) -> "Settings":
        """Take the parameters as they will be read back from a record."""
        try:
            return cls(tracker, json.loads(json.dumps(parameters)), code_sha256, first_seed)
        except TypeError as error:
            raise InputError(f"parameters must be numbers, text, lists or dicts ({error})") from error

    def differences(self, new: "Settings") -> list[str]:
        """Say how `new` departs from these settings."""
        old_values = self.parameters | {"the tracker": self.tracker, "the first seed": self.first_seed}
        new_values = new.parameters | {"the tracker": new.tracker, "the first seed": new.first_seed}
        changes = [
            f"{key} was {old_values.get(key, 'unset')} and is now {new_values.get(key, 'unset')}"
            for key in old_values | new_values
            if repr(old_values.get(key, ...)) != repr(new_values.get(key, ...))
        ]
        return changes + (["the tracker's code changed"] if self.code_sha256 != new.code_sha256 else [])


@dataclass(frozen=True)
class Record:
    """docs/results.md describes the fields."""

    settings: Settings
    target: str
    protocol: str
    start: str
    seed: int
    truth_sha256: str
    footage_sha256: str
    dataset: str = ""
    failure: str = ""
    frames: int = 0
    boxes_sha256: str = ""
    tracker_seconds: float = 0.0
    wall_seconds: float = 0.0
    threads: int = 1
    finished: str = ""
    versions: dict[str, str] = field(default_factory=dict)


def write_record(path: Path, record: Record) -> None:
    write_text(path, json.dumps({"format_version": FORMAT_VERSION} | asdict(record), indent=1) + "\n")


def read_record(path: Path) -> Record:
    try:
        fields = read_json(path)
        version = int(fields.pop("format_version"))
        if version <= FORMAT_VERSION:
            return Record(Settings(**fields.pop("settings")), **fields)
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise DamagedRecordError(f"{path}: a damaged run record; `otbrun track` repeats that run") from error
    raise InputError(f"{path}: record format {version} needs a newer otbrun; this one reads {FORMAT_VERSION}")
