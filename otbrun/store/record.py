"""The run record: what made a result, and the checksum that shows it is whole."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from otbrun.errors import InputError
from otbrun.files import read_json, write_text
from otbrun.store.dependencies import Dependencies

FORMAT_VERSION = 2
CLIP = "video"
"""The `dataset` of a run on a user's clip."""


class DamagedRecordError(InputError):
    """A record that cannot be read, so that its run has to be repeated."""


@dataclass(frozen=True)
class Settings:
    """What all the runs in a tracker's folder share."""

    tracker: str
    parameters: dict[str, Any]
    code: str
    """What stands for code that is no file of the user's, such as a built-in tracker's revision."""
    first_seed: int

    def differences(self, new: Settings) -> list[str]:
        """Say how `new` departs from these settings."""
        old_values = self.parameters | {"the tracker": self.tracker, "the first seed": self.first_seed}
        new_values = new.parameters | {"the tracker": new.tracker, "the first seed": new.first_seed}
        changes = [
            f"{key} was {old_values.get(key, 'unset')} and is now {new_values.get(key, 'unset')}"
            for key in old_values | new_values
            if repr(old_values.get(key, ...)) != repr(new_values.get(key, ...))
        ]
        return changes + (["the tracker's code changed"] if self.code != new.code else [])


@dataclass(frozen=True)
class Record:
    """docs/records.md describes the fields."""

    settings: Settings
    target: str
    protocol: str
    start: str
    seed: int
    truth_sha256: str
    footage_sha256: str = ""
    footage_stamp: str = ""
    dataset: str = ""
    dependencies: Dependencies = field(default_factory=Dependencies)
    failure: str = ""
    frames: int = 0
    boxes_sha256: str = ""
    tracker_seconds: float = 0.0
    wall_seconds: float = 0.0
    threads: int = 1
    gpu: str = ""
    finished: str = ""
    versions: dict[str, str] = field(default_factory=dict)
    format_version: int = FORMAT_VERSION


def write_record(path: Path, record: Record) -> None:
    write_text(path, json.dumps(record, default=vars, indent=1) + "\n")


def read_record(path: Path) -> Record:
    try:
        fields = read_json(path)
        version = fields["format_version"]
        if version <= FORMAT_VERSION:
            settings, dependencies = fields.pop("settings"), fields.pop("dependencies", {})
            if version == 1:
                settings["code"] = settings.pop("code_sha256")
            return Record(Settings(**settings), dependencies=Dependencies(**dependencies), **fields)
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise DamagedRecordError(f"{path}: a damaged run record; `otbrun track` repeats that run") from error
    raise InputError(f"{path}: record format {version} needs a newer otbrun; this one reads {FORMAT_VERSION}")
