"""One file's tree laid over a ruleset: its rules, then its cards, then the decks that name them."""

from contextlib import suppress

from attrs import Factory, evolve, frozen

from tcgkit.ruleset import cards, settings
from tcgkit.ruleset.checks.checker import Places
from tcgkit.ruleset.decks import decklists
from tcgkit.ruleset.decks.entries import read_entries
from tcgkit.ruleset.decks.exports import yaml_lines
from tcgkit.ruleset.game_files import GameFiles, spelt
from tcgkit.ruleset.model import Code, Deck, Fill, Model, Stat, Variable, Zone
from tcgkit.ruleset.problems import InputError, Place, TooManyProblems, mistake
from tcgkit.ruleset.ruleset import Ruleset
from tcgkit.ruleset.sheets.rows import read_sheet
from tcgkit.ruleset.spelling import shorten
from tcgkit.ruleset.texts import shown
from tcgkit.ruleset.written_cards import WrittenCard, inline_cards, merge
from tcgkit.ruleset.yaml import nodes
from tcgkit.ruleset.yaml.nodes import Node
from tcgkit.ruleset.yaml.reader import Reader
from tcgkit.ruleset.yaml.shapes import DeckSource, Sheet

_YES_AND_NO = {"yes": "True", "no": "False"}


@frozen
class Overlay:
    """Reads one file, with the sheets and decklists that belong to it."""

    reader: Reader
    places: Places
    files: GameFiles = Factory(GameFiles)

    def apply(self, base: Ruleset, node: Node) -> Ruleset:
        """The ruleset with this file's tree on top."""
        log = self.reader.log
        given = nodes.mapping(node, "a ruleset")
        self.note_places(given)
        later = {key: given.pop(key, Node(None)) for key in ("sheets", "cards", "decks", "set")}
        starts = self.take_starts(given)
        ruleset: Ruleset = self.reader.part(Node(given, node.place), Model, base, "the ruleset")
        ruleset = _with_implied(ruleset)
        sheets = self.sheets(ruleset, later["sheets"])
        ruleset = self.with_cards(ruleset, sheets, later["cards"])
        if ("sheets", "") not in log.spoiled:
            index = cards.CardIndex(ruleset)
            zones = dict(ruleset.zones)
            for name, start in starts.items():
                with log.catching(start.place):
                    zones[name] = self.start(zones[name], start, index)
            ruleset = evolve(ruleset, zones=zones, decks=self.decks(ruleset, later["decks"], sheets, index))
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
        entries = read_entries(yaml_lines(node), index, self.reader.log)
        return evolve(zone, start=entries, fill=None)

    def sheets(self, ruleset: Ruleset, listed: Node) -> list[Sheet]:
        """The sheets under `sheets:`, after the one that needs no listing."""
        log = self.reader.log
        before = len(log)
        sheets: list[Sheet] = list(self.reader.sequence(listed, (Sheet, ...), "sheets"))
        own = self.files.own_sheet(others_listed=bool(sheets))
        if own and spelt(own) not in {spelt(sheet.file) for sheet in sheets}:
            sheets.insert(0, Sheet(file=own, place=ruleset.place))
        if len(log) > before:
            log.spoiled.add(("sheets", ""))
        return [sheet for sheet in sheets if sheet.file or len(log) == before]

    def with_cards(self, ruleset: Ruleset, sheets: list[Sheet], inline: Node) -> Ruleset:
        log = self.reader.log
        written: list[WrittenCard] = []
        for sheet in sheets:
            try:
                written += read_sheet(self.files.find(sheet.file), sheet, ruleset, log)
            except TooManyProblems:
                raise
            except InputError as error:
                # Without its cards, every line of every deck would be reported too.
                log.spoiled.add(("sheets", ""))
                with log.catching(sheet.place):
                    raise error
        removed: dict[str, Node] = {}
        with log.catching():
            in_yaml, removed = inline_cards(inline, ruleset, self.reader)
            written += in_yaml
        return evolve(ruleset, cards=merge(ruleset, written, removed, log))

    def decks(
        self, ruleset: Ruleset, node: Node, sheets: list[Sheet], index: cards.CardIndex
    ) -> dict[str, Deck]:
        log = self.reader.log
        listed: dict[str, Node] = {}
        with log.catching():
            listed = nodes.mapping(node, "'decks'")
        decks = dict(ruleset.decks)
        for name, item in (listed | self.unlisted_decks(listed, sheets)).items():
            if self.reader.removes(item):
                self.reader.remove(decks, name, item, "deck")
                continue
            before = len(log)
            with log.catching(item.place):
                decks[name] = self.deck(ruleset, name, item, decks.get(name), index)
            if len(log) > before or name not in decks:
                log.spoiled.add(("decks", name))
        return decks

    def unlisted_decks(self, listed: dict[str, Node], sheets: list[Sheet]) -> dict[str, Node]:
        """The files of `decks/` that no entry names, and the file of any entry that gives only options."""
        found: dict[str, Node] = {}
        files = [
            item.value.get("file", item) if isinstance(item.value, dict) else item for item in listed.values()
        ]
        taken = {spelt(file) for file in (*(file.text for file in files), *(sheet.file for sheet in sheets))}
        for name, file in self.files.own_decks(taken).items():
            node = Node(file, Place(shown(self.files.folders[0] / file)), file)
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
        path = None if written else self.files.find(source.file)
        format = source.format or (base.format if base and base.format in ruleset.formats else "")
        if any(section == "formats" for section, _ in log.spoiled) and not any(
            each.sections for each in ruleset.formats.values()
        ):
            raise InputError()
        format = format and decklists.built_format(ruleset, format, node.place)
        if path:
            deck = decklists.read_deck_file(path, ruleset, index, log, format, source.encoding)
        else:
            deck = decklists.read_deck(yaml_lines(written or node), node.place, ruleset, index, log, format)
        return evolve(deck, about=source.about or deck.about)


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
