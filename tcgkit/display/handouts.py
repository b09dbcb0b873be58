"""What a designer hands to players: the rules, cards to print, and cards for another program."""

import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from tcgkit.display import pages
from tcgkit.display.cards import Faces
from tcgkit.display.cards.pdf import cards_pdf
from tcgkit.display.cards.piles import piles, print_run
from tcgkit.display.cards.tabletop import write_tabletop
from tcgkit.display.rules_page import rules_page
from tcgkit.outputs import pdf_path, user_path, write_page, write_pdf
from tcgkit.ruleset import Loadout, Ruleset, load, loadout, locate
from tcgkit.ruleset.problems import mistake
from tcgkit.ruleset.sources import game_folder, rules_in
from tcgkit.ruleset.spelling import match

CARDS_A_PAGE = 9
"""Three by three cards of 63 by 88 mm fit both A4 and US Letter."""
PROGRAMS = ("tts",)

Source = str | Path | Ruleset


def rules(
    ruleset: Source,
    out: str | Path = ".",
    *,
    cards: bool = False,
    decks: str | Sequence[str] = (),
    changed: bool = False,
    copies: int = 1,
    paper: str | None = None,
    backs: bool = True,
    settings: Mapping[str, Any] | None = None,
) -> Path:
    """Write the rules in force as a page, and give its path. With `cards`, those: as a page or a `.pdf`.

    That is every copy that `decks` need, or one of each, `copies` times over. `changed` keeps only the cards
    that differ from the base game. A PDF is on `paper` (a4, letter, legal or a3), with `backs` or without.
    """
    is_pdf = cards and user_path(out).suffix.lower() == ".pdf"
    if (decks or changed or copies != 1) and not cards:
        raise mistake("--decks, --changed and --copies go with --cards")
    if (paper or not backs) and not is_pdf:
        raise mistake("--paper and --no-backs go with a PDF: add --cards --out cards.pdf")
    game, base = _with_base(ruleset, settings)
    if not cards:
        return write_page(out, rules_page(game, base), "rules.html")
    faces, names = (
        Faces(game, base),
        print_run(game, _loadouts(game, decks), copies, base if changed else None),
    )
    if is_pdf:
        return write_pdf(pdf_path(out), cards_pdf(faces, names, paper or "a4", backs=backs))
    for problem in faces.problems(dict.fromkeys(names)):
        warnings.warn(str(problem), stacklevel=2)
    return write_page(out, cards_page(faces, names), "cards.html")


def export(
    ruleset: Source,
    out: str | Path,
    *,
    to: str = "tts",
    decks: str | Sequence[str] = (),
    url: str | None = None,
    settings: Mapping[str, Any] | None = None,
) -> Path:
    """Write the cards into a folder for Tabletop Simulator, and give the path of the saved object.

    It has a deck for each of `decks`, or one of every card. `url` is where you will put the pictures.
    """
    match("program", to, PROGRAMS)
    game, base = _with_base(ruleset, settings)
    return write_tabletop(Faces(game, base), piles(game, _loadouts(game, decks)), user_path(out), url)


def cards_page(faces: Faces, names: Sequence[str]) -> str:
    return pages.render(
        "cards.html",
        title=f"{faces.ruleset.title or faces.ruleset.name}: cards",
        sheets=[names[start : start + CARDS_A_PAGE] for start in range(0, len(names), CARDS_A_PAGE)],
        faces={name: faces.svg(name) for name in dict.fromkeys(names)},
    )


def _with_base(source: Source, settings: Mapping[str, Any] | None) -> tuple[Ruleset, Ruleset]:
    """The base is the game that a variant or a tweak belongs to."""
    game = load(source, settings)
    if isinstance(source, Ruleset):
        homes = (x for x in source.folders if x.name == source.name.partition("/")[0])
        return game, load(next((x for x in homes if rules_in(x)), source))
    file = locate(source)
    folder = game_folder(file)
    return game, load(file if folder == file.resolve().parent else folder)


def _loadouts(game: Ruleset, decks: str | Sequence[str]) -> list[Loadout]:
    return [loadout(game, name) for name in ([decks] if isinstance(decks, str) else decks)]
