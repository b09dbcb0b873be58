"""Where rulesets are: bundled games, folders, files and their variants."""

import unicodedata
from pathlib import Path

from tcgkit.ruleset.problems import A_SLIP, mistake, nearest, unknown
from tcgkit.ruleset.spelling import fold, shorten, tidy
from tcgkit.ruleset.texts import legible

RULES = "rules.yaml"
VARIANTS = "variants"
TABLE_KEY = ".table-key"
YAML_SUFFIXES = (".yaml", ".yml")


def listing(folder: Path) -> list[Path]:
    """What a folder holds, without hidden files and the locks of open workbooks.

    The order decides which games a seed gives, so it is that of the names' text: paths themselves sort
    without case on Windows, and macOS may store a name decomposed.
    """
    try:
        paths = [path for path in folder.iterdir() if not path.name.startswith((".", "~$"))]
    except OSError:
        return []
    return sorted(paths, key=lambda path: unicodedata.normalize("NFC", path.name))


def in_any_case(folder: Path, name: str) -> Path:
    """As on Windows and macOS, so that a game that loads there loads on Linux too."""
    path = folder
    for part in Path(name).parts:
        alike = [] if (path / part).exists() else [x for x in listing(path) if fold(x.name) == fold(part)]
        path = alike[0] if len(alike) == 1 else path / part
    return path


def rules_in(folder: Path) -> Path | None:
    """The rules of a game's folder, or None if it is no game's."""
    return file if (file := in_any_case(folder, RULES)).is_file() else None


def is_rules(file: Path) -> bool:
    """Whether a file is the rules of a game's folder, rather than a variant or rules that stand alone."""
    return file.name.lower() == RULES


def is_yaml(file: Path) -> bool:
    return file.suffix.lower() in YAML_SUFFIXES


def is_apart(folder: Path) -> bool:
    """Whether a folder inside a game's is a report, a run or the table's, and so no part of the game."""
    return any((folder / name).exists() for name in ("index.html", "manifest.json", TABLE_KEY))


def bundled() -> dict[str, Path]:
    """The folder of each game that comes with tcgkit."""
    package = Path(__file__).resolve().parent.parent
    root = package / "rulesets" if (package / "rulesets").is_dir() else package.parent / "rulesets"
    return {
        rules.parent.name: rules.parent
        for rules in (game / RULES for game in listing(root))
        if rules.is_file()
    }


def locate(source: str | Path) -> Path:
    """The file of a bundled name, `name/variant`, a folder or a file. A path that exists comes first."""
    try:
        path = Path(source).expanduser()
        if found := find(path) or find_bundled(path.as_posix()):
            return found
        game, _, variant = path.as_posix().rpartition("/")
        if path.is_dir() and path.as_posix() not in bundled():
            # Notepad and TextEdit add `.txt`, and both systems hide it.
            misnamed = nearest(RULES, (legible(x.name) for x in listing(path) if x.is_file()), A_SLIP)
            advice = f"; rename {misnamed} to that" if misnamed else ""
            raise mistake(f"the folder '{source}' holds no {RULES}{advice}")
        if game and not is_yaml(path) and (rules := find(Path(game)) or find_bundled(game)):
            raise mistake(unknown(f"variant of {game}", variant, _variants(rules.parent)))
    except (OSError, RuntimeError) as error:
        raise mistake(f"can't open '{shorten(str(source))}': {getattr(error, 'strerror', error)}") from None
    if game or path.suffix:
        raise mistake(f"there is no ruleset at '{source}'")
    if rules_in(Path()) and str(source) == Path.cwd().name:
        raise mistake(f"this folder is '{source}' itself, so write `.` for it")
    here = [legible(rules.parent.name) for rules in Path().glob(f"*/{RULES}")]
    raise mistake(unknown("ruleset", shorten(str(source)), [*here, *bundled()]))


def find(path: Path) -> Path | None:
    """The file that a path stands for: itself, a folder's rules, or `folder/variant`."""
    if path.is_file():
        return path
    if rules := rules_in(path):
        return rules
    # Without a folder in front, a word is a bundled name rather than a variant of the working folder's game.
    return (
        _variants(path.parent).get(tidy(path.name)) if len(path.parts) > 1 and rules_in(path.parent) else None
    )


def find_bundled(name: str) -> Path | None:
    """The file of a bundled game or of its variant."""
    game, slash, variant = name.partition("/")
    if folder := bundled().get(game):
        return _variants(folder).get(variant) if slash else folder / RULES
    return None


def game_folder(file: Path) -> Path:
    """The folder of the game that a rules file or one of its variants belongs to."""
    folder = file.resolve().parent
    return folder.parent if folder.name.lower() == VARIANTS and rules_in(folder.parent) else folder


def variants(source: str | Path) -> dict[str, Path]:
    """The file of each variant in a game's folder, by its short name."""
    return _variants(game_folder(locate(source)))


def _variants(folder: Path) -> dict[str, Path]:
    return {tidy(legible(x.stem)): x for x in listing(in_any_case(folder, VARIANTS)) if is_yaml(x)}
