"""The pictures that a ruleset names, read only from its own folders."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PureWindowsPath

from PIL import Image, UnidentifiedImageError

from tcgkit.ruleset.faces import names_picture
from tcgkit.ruleset.game_files import GameFiles
from tcgkit.ruleset.limits import MAX_ART_BYTES, MAX_ART_PIXELS, MEGABYTE
from tcgkit.ruleset.problems import InputError, mistake
from tcgkit.ruleset.ruleset import Ruleset
from tcgkit.ruleset.spelling import shorten

OWN_ART = "art"
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")


@contextmanager
def opened_art(ruleset: Ruleset, name: str) -> Iterator[Image.Image]:
    """A picture that is yet to be decoded. Whatever is wrong with it, then or now, is an InputError."""
    path, named = _find(ruleset, name.strip()), f"'{shorten(name)}'"
    too_large = mistake(f"{named} has more than the limit of {MAX_ART_PIXELS:,} pixels; scale it down")
    try:
        if path.stat().st_size > MAX_ART_BYTES:
            raise mistake(f"{named} is larger than the limit of {MAX_ART_BYTES // MEGABYTE} MB")
        with warnings.catch_warnings(action="ignore"):
            picture = Image.open(path, formats=_FORMATS)
        with picture:
            if picture.width * picture.height > MAX_ART_PIXELS:
                raise too_large
            yield picture
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise mistake(f"{named} is not a PNG, JPEG, WebP or GIF picture; save it as one") from None
    except InputError:
        raise
    except (OSError, ValueError, SyntaxError) as error:
        raise mistake(
            f"{named} can't be read: {getattr(error, 'strerror', None) or 'it is damaged'}"
        ) from None


def art_files(ruleset: Ruleset) -> list[Path]:
    """Those of the pictures for its cards' fronts and backs that are there."""
    cells = (cell.text for card in ruleset.cards.values() for cell in card.face.values())
    backs = ruleset.back, *(each.back for each in ruleset.card_types.values())
    found = []
    for name in filter(names_picture, dict.fromkeys((*backs, *cells))):
        with suppress(InputError):
            found.append(_find(ruleset, name.strip()))
    return found


def _find(ruleset: Ruleset, name: str) -> Path:
    if "://" in name or PureWindowsPath(name).anchor:
        raise mistake(f"'{shorten(name)}' is not inside the game's folder; put the picture in {OWN_ART}/")
    files = GameFiles(ruleset.folders)
    if len(PureWindowsPath(name).parts) > 1:
        return files.find(name)
    with suppress(InputError):
        return files.find(name)
    return files.find(f"{OWN_ART}/{name}")
