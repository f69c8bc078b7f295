"""Fonts: those that have a user's letters, and slim copies that are quick to embed."""

import logging
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

import matplotlib
from matplotlib import font_manager, rcParams
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont
from matplotlib.ft2font import FT2Font
from matplotlib.text import Text

from otbrun.errors import some
from otbrun.files import atomic
from otbrun.output.names import printable

log = logging.getLogger(__name__)


def families_for(texts: Iterable[str]) -> list[str]:
    """Add installed fonts for letters that the chosen ones lack, and say once if none has them."""
    families = list(rcParams["font.family"])
    missing = {letter for text in texts for letter in printable(text) if not letter.isascii()}
    if not missing:
        return families
    chosen = [(name, findfont(FontProperties(family=[name]))) for name in families]
    installed = sorted(font_manager.fontManager.ttflist, key=lambda font: (font.style != "normal", font.name))
    for family, file in [*chosen, *((font.name, font.fname) for font in installed)]:
        if missing and not family.startswith("Last Resort"):  # That one has a box for every letter.
            with suppress(OSError, RuntimeError):
                found = set(map(chr, FT2Font(file).get_charmap())) & missing
                missing -= found
                families += [family] * bool(found and family not in families)
    if missing:
        log.warning("matplotlib knows no font with %s; install one, or use --label", some(sorted(missing)))
    return families


@contextmanager
def slim_fonts(figure: Figure) -> Iterator[None]:
    """Set plain text in copies of its fonts that hold ASCII alone.

    Cutting a whole font down for each PDF takes twice as long as drawing the figure.
    """
    fonts = {
        text: text.get_fontproperties()
        for text in figure.findobj(Text)
        if text.get_text() and text.get_text().isascii() and not text.get_parse_math()
    }
    for text, font in fonts.items():
        text.set_fontproperties(font)  # It takes a copy.
        text.get_fontproperties().set_file(_slim(str(findfont(font))))
    try:
        yield
    finally:
        for text, font in fonts.items():
            text.set_fontproperties(font)


@cache
def _slim(file: str) -> Path | None:
    """The copy is kept in matplotlib's cache."""
    font = Path(file)
    if font.suffix.lower() != ".ttf":
        return None
    slim = Path(matplotlib.get_cachedir(), "otbrun", f"{font.stem}-{zlib.crc32(font.read_bytes()):x}.ttf")
    if not slim.exists():
        from fontTools import subset

        options = subset.Options(hinting=False, legacy_kern=True, glyph_names=True, name_IDs=["*"])
        options.drop_tables += ["GSUB", "GPOS", "GDEF", "MATH", "FFTM"]
        subsetter = subset.Subsetter(options)
        subsetter.populate(unicodes=range(32, 127))
        with subset.load_font(file, options, dontLoadGlyphNames=False) as whole, atomic(slim) as partial:
            subsetter.subset(whole)
            whole.save(partial)
    return slim
