"""A board, events and options drawn for a terminal, in few lines."""

import re
from collections.abc import Iterable, Iterator

from attrs import frozen
from rich.cells import cell_len
from rich.columns import Columns
from rich.console import Console, Group, RenderableType
from rich.constrain import Constrain
from rich.rule import Rule
from rich.table import Table
from rich.text import Text

from tcgkit.display.board import Area, Board, Panel, Piece, Slot, copies, words
from tcgkit.display.cards import Faces
from tcgkit.engine import Option, State, narration
from tcgkit.engine.events import Event

MOST_EVENT_ROWS = 12
_MOST_DESCRIBED = 12  # options. More go in columns, without their cards' text.
_WIDEST_SLOT = 30
_NAMED_IN_A_PILE = 3
_SHORT_LABEL = 36
_ZONE_WIDTH = 9
_CHANGED = re.compile(r"(\w[\w ]* -?\d+) \(printed -?\d+\)")
_EVENT_STYLES = {"choice": "green", "say": "italic"}


def plain(text: str, style: str = "") -> Text:
    """Users' text, which is neither markup nor a command to the terminal."""
    return Text("".join(each if each.isprintable() else " " for each in text), style)


def draw_events(events: Iterable[Event], seat: int, console: Console) -> RenderableType:
    """The last that `seat` was told, with a line for each turn or choice and all that followed from it."""
    lines: list[Text] = []
    for each in narration.narrate(events, seat):
        said = plain(each.text.removesuffix("."), _EVENT_STYLES.get(each.type, ""))
        if each.type == "turn":
            lines.append(plain(f"{each.text}:", "bold"))
        elif each.type != "step" and (not lines or (each.type == "choice" and lines[-1].plain[-1] != ":")):
            lines.append(Text("  ") + said)
        elif each.type != "step":
            lines[-1] = Text.assemble(lines[-1], " " if lines[-1].plain.endswith(":") else "; ", said)
    rows = [row for each in lines for row in each.wrap(console, console.width)]
    if len(rows) > MOST_EVENT_ROWS:
        rows[: 1 - MOST_EVENT_ROWS] = [plain("... `log` shows what came before", "dim")]
    return Group(*rows)


def draw_options(state: State, faces: Faces) -> RenderableType:
    """The question and the numbered options, from 1. A card's text is cut to its line."""
    offered = state.options()
    labels = [
        Text.assemble((f"{x.index + 1:>3} ", "bold cyan"), plain(narration.label(state, x))) for x in offered
    ]
    abouts = [_about(each, faces) for each in offered]
    heading = plain(narration.question(state), "bold")
    is_short = all(each.cell_len <= _SHORT_LABEL for each in labels)
    if len(labels) > _MOST_DESCRIBED or (is_short and not any(abouts)):
        return Group(heading, Columns(labels, equal=True))
    for label, about in zip(labels, abouts, strict=True):
        label.append_text(plain(about and f"  {about}", "dim"))
        label.no_wrap, label.overflow = bool(about), "ellipsis"
    return Group(heading, *labels)


def _about(option: Option, faces: Faces) -> str:
    name = option.card.name if option.card else option.value
    is_card = isinstance(name, str) and name in faces.ruleset.cards and not faces.corner(name)
    rules = faces.contents(str(name)).rules if is_card else ()
    return " ".join(x.text.strip() for each in rules for x in each if x.lettering != "italic")


@frozen
class BoardDrawer:
    """Draws boards for one seat. Unless they are `full`, stats are short and long piles show their top."""

    faces: Faces
    seat: int
    full: bool = False

    def draw(self, board: Board, before: Board | None = None) -> RenderableType:
        """Within one step, the sides that are as they were `before` are left out."""
        same = before.panels if before and before.moment == board.moment else ()
        parts: list[RenderableType] = [Rule(plain(board.moment, "bold"))]
        for panel in board.panels:
            parts += () if panel in same else self._panel(panel)
        parts += [plain(each, "italic") for each in board.known]
        if board.stack:
            parts.append(plain("Waiting, latest first: ", "bold") + plain("; ".join(board.stack), "not bold"))
        return Group(*parts)

    def _panel(self, panel: Panel) -> Iterator[RenderableType]:
        who, colour = {self.seat: ("You, ", "cyan"), None: ("", "white")}.get(panel.seat, ("", "red"))
        grids = [
            x for x in panel.areas if any(map(any, x.rows)) or (x.rows and (self.full or panel.seat is None))
        ]
        piles = [x for x in panel.areas if x.pieces]
        figures = [Text.assemble(plain(f"{name} "), plain(value, "bold")) for name, value in panel.values]
        figures += [
            plain(f"{x.name} ({x.size})", colour) for x in panel.areas if x.size and x not in piles + grids
        ]
        lines = [plain(f"  {x.name} ({x.size}) ", colour) + self._pile(x) for x in piles]
        if not self.full and sum(len(each.pieces) for each in piles) <= 2:
            figures, lines = figures + [each[2:] for each in lines], []
        yield Text("  ").join([plain(who + panel.name, f"bold {colour}"), *figures])
        # Grids go towards the middle, so that the two sides face each other.
        drawn = [self._grid(area, colour) for area in grids]
        yield from [*drawn, *lines] if panel.seat == self.seat else [*lines, *reversed(drawn)]

    def _pile(self, area: Area) -> Text:
        is_cut = area.brief and not self.full
        pieces = area.pieces[:_NAMED_IN_A_PILE] if is_cut else area.pieces
        parts = [Text(" ").join(self._piece(each, with_stats=not area.brief)) for each in pieces]
        if unseen := area.size - sum(each.count for each in pieces):
            parts.append(plain(f"{unseen} {'more' if pieces != area.pieces else 'hidden'}", "italic"))
        return Text("\n    " if self.full and not area.brief else ", ").join(parts)

    def _piece(self, piece: Piece, *, with_stats: bool = True) -> list[Text]:
        corner = "" if self.full or piece.hidden else self.faces.corner(piece.name)
        stats, changes = piece.stats, piece.changes
        if not self.full:
            stats = " ".join(filter(None, map(self._short, stats.split(", "))))
            changes = _CHANGED.sub(lambda found: self._short(found[1]), changes)
        parts = (
            plain(copies(corner or piece.name, piece.count), "italic" if piece.hidden else ""),
            plain(stats if with_stats and not corner else "", "dim"),
            plain(changes and f"[{changes}]", "yellow"),
        )
        return [each for each in parts if each]

    def _short(self, stat: str) -> str:
        """`attack 3` as `at3`. Keywords stay, and other words go."""
        rules, (name, _, value) = self.faces.ruleset, stat.rpartition(" ")
        if {stat, name} & set(map(words, rules.keywords)):
            return stat
        if not value.removeprefix("-").isdigit():
            return ""
        others = [words(x) for x, each in rules.stats.items() if each.type == "number" and words(x) != name]
        length = next(
            (n for n in range(2, len(name)) if not any(x.startswith(name[:n]) for x in others)), None
        )
        return name[:length].replace(" ", "_") + value

    def _grid(self, area: Area, colour: str) -> RenderableType:
        """An empty slot shows its row and column, which saves a line of headings."""
        table = Table.grid(padding=(0, 1, 0, 0), expand=True)
        table.add_column(style=colour, no_wrap=True, width=max(_ZONE_WIDTH, cell_len(area.name) + 2))
        for _ in area.rows[0]:
            table.add_column(ratio=1, overflow="fold")
        for number, row in enumerate(area.rows, 1):
            slots = (
                Group(*self._slot(slot)) if slot else plain(f"·{number},{column}", "dim")
                for column, slot in enumerate(row, 1)
            )
            table.add_row(plain(f"  {area.name}" * (number == 1)), *slots)
        return Constrain(table, (_WIDEST_SLOT + 1) * len(area.rows[0]))

    def _slot(self, pieces: Slot) -> Iterator[Text]:
        for piece in pieces:
            name, *rest = self._piece(piece)
            name.no_wrap, name.overflow = not self.full, "ellipsis"
            yield from [name, Text(" ").join(rest)] if rest else [name]
