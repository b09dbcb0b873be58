"""A board, events and options drawn for a terminal."""

from collections import Counter
from collections.abc import Iterable

from rich import box
from rich.console import Group, RenderableType
from rich.constrain import Constrain
from rich.rule import Rule
from rich.table import Table
from rich.text import Text

from tcgkit.display.board import Area, Board, Panel, Piece, copies, words
from tcgkit.engine import Option, State, wording
from tcgkit.engine.events import Event

MOST_EVENTS = 60
_WIDEST_SLOT = 24
_RECENT_PICKS = 3
_EVENT_STYLES = {"turn": "bold", "choice": "green", "say": "italic"}


def plain(text: str, style: str = "") -> Text:
    """Users' text, which is neither markup nor a command to the terminal."""
    return Text("".join(each if each.isprintable() else " " for each in text), style)


def draw_board(board: Board, seat: int) -> RenderableType:
    parts: list[RenderableType] = [Rule(plain(board.moment, "bold"))]
    for panel in board.panels:
        parts += _panel(panel, seat)
    parts += [plain(each, "italic") for each in board.known]
    if board.stack:
        parts += [plain("Waiting to resolve, latest first:", "bold"), *(plain(f"  {x}") for x in board.stack)]
    return Group(*parts)


def draw_events(events: Iterable[Event], seat: int, most: int | None = MOST_EVENTS) -> RenderableType:
    """What `seat` was told. A step in which nothing happened is left out."""
    told = [(run[0].type, _told_together(run, seat)) for run in _runs(x for x in events if x.told_to(seat))]
    following = [kind for kind, _ in told[1:]] + ["step"] * bool(told)
    lines = [
        plain(f"{text}:", "dim") if kind == "step" else plain("  " * (kind != "turn") + text, _style(kind))
        for (kind, text), after in zip(told, following, strict=True)
        if kind != "step" or after not in ("step", "turn")
    ]
    if most and len(lines) > most:
        lines[:-most] = [plain(f"... {len(lines) - most} earlier lines; `log` shows them", "dim")]
    return Group(*lines)


def _runs(events: Iterable[Event]) -> list[list[Event]]:
    """Moves along one route, and changes of one value, that follow one another or take turns."""
    runs: list[list[Event]] = []
    latest: dict[str, list[Event]] = {}
    for event in events:
        if not event.topic:
            latest.clear()
        if event.type in latest and latest[event.type][0].topic == event.topic:
            latest[event.type].append(event)
        else:
            runs.append([event])
            if event.type in latest:
                latest.clear()
            if event.topic:
                latest[event.type] = runs[-1]
    return runs


def _told_together(run: list[Event], seat: int) -> str:
    texts, topic = [each.told_to(seat) for each in run], run[0].topic
    if len(run) == 1:
        return texts[0]
    if run[0].type == "set":
        return f"{topic} = " + " → ".join(text.removeprefix(f"{topic} = ") for text in texts)
    names = Counter(text.removesuffix(f" goes {topic}") for text in texts)
    cards = (f"{n} hidden cards" if x == wording.HIDDEN and n > 1 else copies(x, n) for x, n in names.items())
    return f"{', '.join(cards)} go {topic}"


def draw_options(state: State) -> RenderableType:
    """The question and the numbered options, from 1."""
    view, rules, offered = state.view(), state.game.ruleset, state.options()
    context = [*view.picks[-_RECENT_PICKS:], *([f"for {view.asked_by}"] if view.asked_by else [])]
    heading = f"Your choice: {words(view.question)}" + (f" ({'; '.join(context)})" if context else "")
    table = Table.grid(padding=(0, 1))
    table.add_column(justify="right", style="bold cyan", min_width=3)
    table.add_column(overflow="fold")

    def line(option: Option) -> Text:
        card = rules.cards.get(option.card.name or "") if option.card else None
        if not card:
            return plain(option.text)
        # A card's text can't tell two of its abilities apart.
        several = len({each.ability for each in offered if each.card == option.card and each.ability}) > 1
        about = ("" if several else card.text) or option.ability or (card.effect.text if card.effect else "")
        return plain(option.text.removesuffix(f" [{option.ability}]")) + plain(about and f"  {about}", "dim")

    for option in offered:
        table.add_row(str(option.index + 1), line(option))
    return Group(plain(heading, "bold"), table)


def _style(kind: str) -> str:
    return _EVENT_STYLES.get(kind, "")


def _panel(panel: Panel, seat: int) -> list[RenderableType]:
    who, colour = {seat: ("You, ", "cyan"), None: ("", "white")}.get(panel.seat, ("Bot, ", "red"))
    heading = plain(who + panel.name, f"bold {colour}")
    heading = Text.assemble(heading, *(plain(f"  {name} ") + plain(x, "bold") for name, x in panel.values))
    piles = Table.grid(padding=(0, 1))
    piles.add_column(style=colour, no_wrap=True)
    piles.add_column(overflow="fold")
    counts = []
    for area in panel.areas:
        if area.pieces:
            piles.add_row(plain(f"  {area.name} ({area.size})"), _pile(area))
        elif not area.rows:
            counts.append(f"{area.name} ({area.size})")
    listed: list[RenderableType] = [plain("  " + "  ".join(counts), colour)] if counts else []
    listed += [piles] if piles.row_count else []
    grids = [_grid(area, colour) for area in panel.areas if area.rows]
    # Grids go towards the middle, so that the two sides face each other.
    return [heading, *grids, *listed] if panel.seat == seat else [heading, *listed, *grids]


def _name(piece: Piece) -> Text:
    return plain(copies(piece.name, piece.count), "italic" if piece.hidden else "")


def _pile(area: Area) -> Text:
    brief = area.brief
    lines = []
    for piece in area.pieces:
        details = (plain("" if brief else piece.stats, "dim"), plain(piece.changes, "yellow"))
        lines.append(Text(" " if brief else "  ").join([_name(piece), *filter(None, details)]))
    if unseen := area.size - sum(piece.count for piece in area.pieces):
        lines.append(plain(f"{unseen} hidden", "italic"))
    return Text(", " if brief else "\n").join(lines)


def _grid(area: Area, colour: str) -> RenderableType:
    table = Table(
        expand=True, box=box.ROUNDED, show_lines=True, header_style="dim", border_style=colour, padding=(0, 0)
    )
    table.add_column(style="dim", justify="right", no_wrap=True, min_width=2)
    for column in range(1, len(area.rows[0]) + 1):
        heading = plain(f"{area.name} 1" if column == 1 else str(column))
        table.add_column(heading, ratio=1, overflow="fold", justify="center")
    for number, row in enumerate(area.rows, 1):
        slots = (
            [
                line
                for x in slot
                for line in (_name(x), plain(x.stats, "dim"), plain(x.changes, "yellow"))
                if line
            ]
            for slot in row
        )
        table.add_row(str(number), *(Text("\n").join(lines) for lines in slots))
    return Constrain(table, (_WIDEST_SLOT + 1) * len(area.rows[0]))
