"""The files that a ruleset may read, found the same way on every machine."""

from pathlib import Path, PurePosixPath

from attrs import frozen

from tcgkit.ruleset.decks.exports import DECK_SUFFIXES
from tcgkit.ruleset.problems import InputError, mistake, unknown
from tcgkit.ruleset.sources import in_any_case, listing
from tcgkit.ruleset.spelling import fold, shorten, tidy
from tcgkit.ruleset.texts import legible

OWN_SHEETS = ("cards.csv", "cards.tsv", "cards.xlsx", "cards.ods", "cards.json")
OWN_DECKS = "decks"


def spelt(name: str) -> str:
    """A relative path, as it is compared with others."""
    return fold(PurePosixPath(name.replace("\\", "/")).as_posix())


@frozen
class GameFiles:
    """A file's own folder, then those of what it extends. `automatic` reads files that aren't listed too."""

    folders: tuple[Path, ...] = ()
    automatic: bool = False

    def find(self, name: str) -> Path:
        """A file that the ruleset names, which must be inside its folders once links are followed."""
        if not self.folders:
            raise mistake(f"'{shorten(name)}' can't be read from here: there is no folder to look in")
        try:
            paths = [in_any_case(folder, name.replace("\\", "/")).resolve() for folder in self.folders]
            inside = [path for path in paths if any(path.is_relative_to(folder) for folder in self.folders)]
            if found := next((path for path in inside if path.is_file()), None):
                return found
            if paths[0] not in inside:
                raise mistake(
                    f"'{shorten(name)}' is outside the ruleset's folder and those of what it extends"
                )
            beside = [
                legible((Path(name).parent / path.name).as_posix()) for path in listing(paths[0].parent)
            ]
        except InputError:
            raise
        except (OSError, ValueError, RuntimeError):
            raise mistake(f"'{shorten(name)}' is not a file that can be opened") from None
        raise mistake(unknown("file", shorten(name), beside))

    def own_sheet(self, *, others_listed: bool) -> str | None:
        """The sheet that is read without being listed. Beside listed ones, only `cards.csv` is."""
        files = (
            {x.name.lower(): x.name for x in listing(self.folders[0]) if x.is_file()}
            if self.automatic
            else {}
        )
        return next(
            (files[name] for name in OWN_SHEETS[: 1 if others_listed else None] if name in files), None
        )

    def own_decks(self, taken: set[str]) -> dict[str, str]:
        """By deck, each file of `decks/` whose `spelt` path isn't `taken`."""
        if not self.automatic:
            return {}
        folder = in_any_case(self.folders[0], OWN_DECKS)
        found: dict[str, list[Path]] = {}
        for path in listing(folder):
            if path.suffix.casefold() in DECK_SUFFIXES and spelt(f"{OWN_DECKS}/{path.name}") not in taken:
                found.setdefault(tidy(legible(path.stem)), []).append(path)
        return {
            name: f"{folder.name}/{min(paths, key=lambda x: DECK_SUFFIXES.index(x.suffix.casefold())).name}"
            for name, paths in found.items()
        }
