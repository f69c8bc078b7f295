"""Read a style file. docs/figures.md describes it."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml

from otbrun.errors import InputError, suggestion
from otbrun.files import read_bytes
from otbrun.output.style import Entry, Style

_WIDTHS = ("column_width", "page_width")
_SECTIONS = ("trackers", "highlight", "order", "percent", *_WIDTHS, "sheets", "matplotlib")
_FIELDS = ("label", "latex", "colour", "dashes", "marker")
_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}


class _Loader(yaml.BaseLoader):
    """Takes every value as text, so that a tracker may be called `no` or `1.10`, and no key twice."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        mapping, seen = super().construct_mapping(node, deep), set()
        for key, _ in node.value:
            if key.value in seen:
                raise yaml.MarkedYAMLError(problem=f"{key.value} is here twice", problem_mark=key.start_mark)
            seen.add(key.value)
        return mapping


def read_style(file: Path) -> Style:
    if not file.is_file():
        raise InputError(f"{file}: not found; expected a style file in YAML, or an .mplstyle")
    if file.suffix == ".mplstyle":
        return Style(sheets=[str(file)], file=file)
    try:
        document = yaml.load(read_bytes(file, 1), _Loader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise InputError(f"{file}, line {line}: expected YAML ({error.problem})") from error
    except (yaml.YAMLError, RecursionError) as error:
        raise InputError(f"{file}: expected YAML in UTF-8") from error
    sections = _mapping(document, str(file), _SECTIONS)
    trackers = _mapping(sections.get("trackers"), f"{file}, trackers")
    percent = _TRUTHS.get(str(sections.get("percent", "no")).lower())
    if percent is None:
        raise InputError(f"{file}, percent: expected true or false")
    highlights, order, sheets = (
        _words(sections.get(key), f"{file}, {key}") for key in ("highlight", "order", "sheets")
    )
    return Style(
        {
            name: _entry(fields, f"{file}, {name}", position)
            for position, (name, fields) in enumerate(trackers.items())
        },
        highlights,
        order,
        percent,
        sheets=[str(file.parent / sheet) if (file.parent / sheet).is_file() else sheet for sheet in sheets],
        rc=_mapping(sections.get("matplotlib"), f"{file}, matplotlib"),
        file=file,
        **{key: _inches(sections[key], f"{file}, {key}") for key in _WIDTHS if key in sections},
    )


def _entry(given: Any, place: str, position: int) -> Entry:
    if isinstance(given, str):
        return Entry(label=given, position=position)
    fields = _mapping(given, place, (*_FIELDS, "color"))
    for key, value in fields.items():
        if key == "dashes" and isinstance(value, list):
            fields[key] = " ".join(_words(value, f"{place}, dashes"))
        elif not value or not isinstance(value, str):
            raise InputError(f'{place}, {key}: expected text; put it in quotes if it begins like "#0072B2"')
    return Entry(
        **{key.replace("color", "colour"): value for key, value in fields.items()}, position=position
    )


def _mapping(given: Any, place: str, keys: Sequence[str] = ()) -> dict[str, Any]:
    if given and not isinstance(given, dict):
        raise InputError(f"{place}: expected lines such as `{keys[0] if keys else 'name'}: ...`")
    for key in given if given and keys else ():
        if key not in keys:
            raise InputError(f"{place}: unknown key {key}{suggestion(key, keys)}; expected {', '.join(keys)}")
    return given or {}


def _inches(given: Any, place: str) -> float:
    with suppress(TypeError, ValueError):
        if 1 <= float(given) <= 40:
            return float(given)
    raise InputError(f"{place}: expected a number of inches, from 1 to 40")


def _words(given: Any, place: str) -> list[str]:
    words = given.split(",") if isinstance(given, str) else given or []
    if not isinstance(words, list) or not all(isinstance(word, str) for word in words):
        raise InputError(f"{place}: expected a name, or a list of names")
    return [word.strip() for word in words if word.strip()]
