"""One file's tree laid over a ruleset: its rules, then its cards, then the decks that name them."""

from contextlib import suppress
from pathlib import Path

from attrs import evolve, frozen

from tcgkit.ruleset import cards, settings
from tcgkit.ruleset.checks.checker import Places
from tcgkit.ruleset.decks import decklists
from tcgkit.ruleset.model import Code, Deck, Fill, Model, Stat, Variable, Zone
from tcgkit.ruleset.problems import InputError, Place, TooManyProblems, mistake, unknown
from tcgkit.ruleset.ruleset import Ruleset
from tcgkit.ruleset.sheets.rows import read_sheet
from tcgkit.ruleset.spelling import shorten, tidy
from tcgkit.ruleset.texts import shown
from tcgkit.ruleset.yaml import nodes
from tcgkit.ruleset.yaml.nodes import Node
from tcgkit.ruleset.yaml.reader import Reader
from tcgkit.ruleset.yaml.shapes import DeckSource, Sheet

_OWN_SHEETS = ("cards.csv", "cards.tsv", "cards.xlsx", "cards.ods")
_OWN_DECKS = "decks"
_YES_AND_NO = {"yes": "True", "no": "False"}


@frozen
class Overlay:
    """Reads one file.

    It may open files in `folders`, its own first; `automatic` also reads those it doesn't list.
    """

    reader: Reader
    places: Places
    folders: tuple[Path, ...] = ()
    automatic: bool = False

    def apply(self, base: Ruleset, node: Node) -> Ruleset:
        """The ruleset with this file's tree on top."""
        log = self.reader.log
        given = nodes.mapping(node, "a ruleset")
        self.note_places(given)
        later = {key: given.pop(key, Node(None)) for key in ("sheets", "cards", "decks", "set")}
        starts = self.take_starts(given)
        ruleset: Ruleset = self.reader.part(Node(given, node.place), Model, base, "the ruleset")
        ruleset = _with_implied(ruleset)
        ruleset = self.with_cards(ruleset, later["sheets"], later["cards"])
        if ("sheets", "") not in log.spoiled:
            index = cards.CardIndex(ruleset)
            zones = dict(ruleset.zones)
            for name, start in starts.items():
                with log.catching(start.place):
                    zones[name] = self.start(zones[name], start, index)
            ruleset = evolve(ruleset, zones=zones, decks=self.decks(ruleset, later["decks"], index))
            with log.catching():
                ruleset = settings.apply_nodes(ruleset, nodes.mapping(later["set"], "'set'"), log)
        return ruleset

    def note_places(self, given: dict[str, Node]) -> None:
        for section, node in given.items():
            self.places[section, ""] = node.place
            if section in ("enums", "tolerances") and isinstance(node.value, dict):
                self.places.update({(section, name): item.place for name, item in node.value.items()})

    def take_starts(self, given: dict[str, Node]) -> dict[str, Node]:
        """Take `start:` out of each zone, to be read once the cards are known."""
        starts = {}
        if "zones" in given and isinstance(given["zones"].value, dict):
            zones = dict(given["zones"].value)
            for name, zone in zones.items():
                if isinstance(zone.value, dict) and "start" in zone.value:
                    starts[name] = zone.value["start"]
                    zones[name] = evolve(
                        zone, value={key: item for key, item in zone.value.items() if key != "start"}
                    )
            given["zones"] = evolve(given["zones"], value=zones)
        return starts

    def start(self, zone: Zone, node: Node, index: cards.CardIndex) -> Zone:
        if self.reader.removes(node):
            return evolve(zone, start=(), fill=None)
        if node.value == "all":
            return evolve(zone, fill=Fill(each=Code("True", node.place), place=node.place))
        if isinstance(node.value, dict) and node.value.keys() & {"each", "count"}:
            return evolve(zone, fill=self.reader.part(node, Fill, zone.fill, "start"))
        entries = decklists.read_entries(decklists.yaml_lines(node), index, self.reader.log)
        return evolve(zone, start=entries, fill=None)

    def file(self, name: str) -> Path:
        """A file that the ruleset names, which must be inside its folders once links are followed."""
        if not self.folders:
            raise mistake(f"'{shorten(name)}' can't be read from here: there is no folder to look in")
        try:
            paths = [(folder / name.replace("\\", "/")).resolve() for folder in self.folders]
            inside = [path for path in paths if any(path.is_relative_to(folder) for folder in self.folders)]
            if found := next((path for path in inside if path.is_file()), None):
                return found
            if paths[0] not in inside:
                raise mistake(
                    f"'{shorten(name)}' is outside the ruleset's folder and those of what it extends"
                )
            beside = [(Path(name).parent / path.name).as_posix() for path in paths[0].parent.glob("*.*")]
        except InputError:
            raise
        except (OSError, ValueError, RuntimeError):
            raise mistake(f"'{shorten(name)}' is not a file that can be opened") from None
        raise mistake(unknown("file", shorten(name), beside))

    def with_cards(self, ruleset: Ruleset, listed: Node, inline: Node) -> Ruleset:
        log = self.reader.log
        before = len(log)
        sheets: list[Sheet] = list(self.reader.sequence(listed, (Sheet, ...), "sheets"))
        if self.automatic:
            files = {x.name.lower(): x.name for x in sorted(self.folders[0].iterdir()) if x.is_file()}
            own = [files[name] for name in _OWN_SHEETS[: 1 if sheets else None] if name in files][:1]
            named = {Path(sheet.file) for sheet in sheets}
            sheets[:0] = [Sheet(file=name, place=ruleset.place) for name in own if Path(name) not in named]
        if len(log) > before:
            log.spoiled.add(("sheets", ""))
        drafts: list[cards.WrittenCard] = []
        for sheet in (sheet for sheet in sheets if sheet.file or len(log) == before):
            try:
                drafts += read_sheet(self.file(sheet.file), sheet, ruleset, log)
            except TooManyProblems:
                raise
            except InputError as error:
                # Without its cards, every line of every deck would be reported too.
                log.spoiled.add(("sheets", ""))
                with log.catching(sheet.place):
                    raise error
        removed: dict[str, Node] = {}
        with log.catching():
            written, removed = cards.inline_drafts(inline, ruleset, self.reader)
            drafts += written
        return evolve(ruleset, cards=cards.merge(ruleset, drafts, removed, log))

    def decks(self, ruleset: Ruleset, node: Node, index: cards.CardIndex) -> dict[str, Deck]:
        log = self.reader.log
        listed: dict[str, Node] = {}
        with log.catching():
            listed = nodes.mapping(node, "'decks'")
        decks = dict(ruleset.decks)
        for name, item in (listed | self.unlisted_decks(listed)).items():
            if self.reader.removes(item):
                self.reader.remove(decks, name, item, "deck")
                continue
            before = len(log)
            with log.catching(item.place):
                decks[name] = self.deck(ruleset, name, item, decks.get(name), index)
            if len(log) > before or name not in decks:
                log.spoiled.add(("decks", name))
        return decks

    def unlisted_decks(self, listed: dict[str, Node]) -> dict[str, Node]:
        """The files of `decks/` that no entry names, and the file of any entry that gives only options."""
        found: dict[str, Node] = {}
        files = [
            item.value.get("file", item) if isinstance(item.value, dict) else item for item in listed.values()
        ]
        named = {Path(file.text) for file in files}
        for path in sorted((self.folders[0] / _OWN_DECKS).glob("*")) if self.automatic else ():
            file, name = f"{_OWN_DECKS}/{path.name}", tidy(path.stem)
            if path.suffix.casefold() == ".txt" and not name.startswith(".") and Path(file) not in named:
                node = Node(file, Place(shown(path.parent) + "/" + path.name), file)
                options = listed[name].value if name in listed else None
                if name not in listed:
                    found[name] = node
                elif isinstance(options, dict) and not options.keys() & {"file", "cards"}:
                    found[name] = evolve(listed[name], value=options | {"file": node})
        return found

    def deck(
        self, ruleset: Ruleset, name: str, node: Node, base: Deck | None, index: cards.CardIndex
    ) -> Deck:
        log, before, written = self.reader.log, len(self.reader.log), None
        if isinstance(node.value, list) or "\n" in node.text:
            node, written = Node(None, node.place), node
        elif isinstance(node.value, dict):
            given = dict(node.value)
            written = given.pop("cards", None)
            node = evolve(node, value=given)
        source: DeckSource = self.reader.part(node, DeckSource, None, name)
        if base and not source.file and not written:
            return evolve(base, format=source.format or base.format, about=source.about or base.about)
        if bool(source.file) == bool(written):
            if len(log) > before:
                raise InputError()
            raise mistake(f"the deck '{shorten(name)}' needs either `file:` or `cards:`")
        if written:
            lines, place = decklists.yaml_lines(written), node.place
        else:
            path = self.file(source.file)
            lines, place = decklists.file_lines(path, source.encoding), Place(shown(path), 1)
        format = source.format or (base.format if base and base.format in ruleset.formats else "")
        if any(section == "formats" for section, _ in log.spoiled) and not any(
            each.sections for each in ruleset.formats.values()
        ):
            raise InputError()
        deck = decklists.read_deck(lines, node.place if format else place, ruleset, index, log, format)
        return evolve(deck, place=place, about=source.about or deck.about)


def _with_implied(ruleset: Ruleset) -> Ruleset:
    """Make undeclared stats numbers, and `yes` and `no` truth where they name nothing else."""
    stats = dict(ruleset.stats)
    for kind in ruleset.card_types.values():
        for stat in (*kind.stats, *kind.optional):
            stats.setdefault(stat, Stat(place=kind.place))
    names = {
        *ruleset.params,
        *ruleset.rulings,
        *(value for values in ruleset.enums.values() for value in values),
    }

    def plain(variables: dict[str, Variable]) -> dict[str, Variable]:
        return {
            name: evolve(each, start=Code(_YES_AND_NO[each.start.text], each.start.place))
            if each.start and each.start.text in _YES_AND_NO.keys() - names
            else each
            for name, each in variables.items()
        }

    rulings = dict(ruleset.rulings)
    for name, ruling in rulings.items():
        if ruling.options and isinstance(ruling.default, str):
            with suppress(InputError):  # reported with the other checks
                rulings[name] = evolve(ruling, default=settings.option(ruling, ruling.default))
    return evolve(
        ruleset,
        stats=stats,
        rulings=rulings,
        card_state=plain(ruleset.card_state),
        player_state=plain(ruleset.player_state),
        game_state=plain(ruleset.game_state),
    )
