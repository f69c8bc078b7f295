"""The text of `otbrun trackers`."""

import dataclasses
import textwrap
from collections.abc import Iterator, Sequence

from otbrun.errors import InputError, suggestion
from otbrun.trackers.parameters import allowed_values
from otbrun.trackers.registry import BUILT_IN, BuiltIn, installed_trackers


def tracker_help(names: Sequence[str]) -> str:
    """Describe the named trackers, or all. Trackers that share their parameters list them once."""
    installed = installed_trackers()
    sections, listed = [], dict[str, str]()
    for name in names or [*BUILT_IN, *installed]:
        if tracker := BUILT_IN.get(name.lower()):
            twin = listed.setdefault(tracker.params_class or name, name)
            lines = _parameter_lines(tracker) if twin == name else [f"  The parameters of {twin}."]
            sections.append("\n".join([f"{name}: {tracker.summary}", *lines]))
        elif name in installed:
            sections.append(f"{name}: {installed[name]}, from an installed package")
        else:
            raise InputError(f"unknown tracker {name}{suggestion(name, [*BUILT_IN, *installed])}")
    return "\n\n".join(sections)


def _parameter_lines(tracker: BuiltIn) -> Iterator[str]:
    if not tracker.package:
        from otbrun.trackers.adapters.opencv import opencv_defaults

        try:
            settings = " ".join(_setting(*item) for item in opencv_defaults(tracker.tracker_class).items())
        except InputError as error:
            settings = str(error)
        yield textwrap.fill(settings, 110, initial_indent="  ", subsequent_indent="  ")
        return
    for field in dataclasses.fields(tracker.parameters()):
        meaning = f"{field.metadata['meaning']} [{allowed_values(field)}]"
        setting = f"  {_setting(field.name, field.default)} ".ljust(32)
        yield textwrap.fill(meaning, 110, initial_indent=setting, subsequent_indent=" " * 32)


def _setting(key: str, value: object) -> str:
    return f"{key}={value:g}" if isinstance(value, float) else f"{key}={str(value).lower()}"
