"""Fonts: those that have a user's letters, and slim copies that are quick to embed."""

import logging
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

import matplotlib
from matplotlib import rcParams
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, findSystemFonts, fontManager
from matplotlib.ft2font import FT2Font
from matplotlib.text import Text

from otbrun.errors import some
from otbrun.files import atomic
from otbrun.output.names import printable

log = logging.getLogger(__name__)


def families_for(texts: Iterable[str]) -> list[str]:
    """Add installed fonts for letters that the chosen ones lack, and say once if none has them."""
    families = list(rcParams["font.family"])
    for name in families:
        try:
            findfont(FontProperties(family=[name]), fallback_to_default=False)
        except ValueError:
            log.warning("matplotlib knows no font %s, and takes another", name)
    missing = {letter for text in texts for letter in printable(text) if not letter.isascii()}
    for name in families if missing else ():
        missing -= _letters(findfont(FontProperties(family=[name])))
    # matplotlib's own list lacks the fonts that were installed after it was made.
    for file in sorted(findSystemFonts() if missing else [], key=lambda file: (len(Path(file).name), file)):
        if missing and (found := _letters(file) & missing):
            fontManager.addfont(file)
            families.append(FT2Font(file).family_name)
            missing -= found
    if missing:
        log.warning("no font here has %s; install one, or use --label", some(sorted(missing)))
    return families


def _letters(file: str) -> set[str]:
    with suppress(OSError, RuntimeError):
        if (font := FT2Font(file)).scalable:
            return set(map(chr, font.get_charmap()))
    return set()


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
