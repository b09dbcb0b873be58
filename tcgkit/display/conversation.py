"""A playtest in the terminal: what the person is shown, and what they may type."""

import math

from attrs import evolve
from rich.console import Console

from tcgkit.display import terminal
from tcgkit.display.board import Board, board, outcome_text, unseen_text
from tcgkit.display.cards import Faces
from tcgkit.display.playtests import FORMS, save_playtest
from tcgkit.display.terminal import plain
from tcgkit.engine import narration
from tcgkit.engine.sentences import listing
from tcgkit.ruleset import SEAT_NAMES, InputError
from tcgkit.ruleset.problems import mistake, unknown
from tcgkit.runner.playtest import Playtest

_COMMANDS = {
    "hint": "what a bot would pick, and your chance to win",
    "undo": "take back your last decision",
    "board": "show the position in full",
    "card": "card NAME: a card as printed",
    "unseen": "what the hidden cards must be",
    "log": "all that you have seen happen",
    "save": FORMS,
    "quit": "leave",
    "help": "this list",
}


class Conversation:
    """Shows the position and obeys lines from standard input, until the person leaves."""

    def __init__(self, playtest: Playtest) -> None:
        self.playtest, self.console, self.told = playtest, Console(highlight=False), 0
        self.faces = Faces(playtest.game.ruleset)
        self.drawn: Board | None = None

    def say(self, text: str, style: str = "") -> None:
        self.console.print(plain(text, style))

    def run(self) -> None:
        game, rules = self.playtest, self.playtest.game.ruleset
        title = rules.title or rules.name
        others = [x for x in range(rules.player_count) if x != game.seat]
        partners = [
            SEAT_NAMES[x] for side in rules.sides if game.seat in side for x in side if x != game.seat
        ]
        company = f", with {listing(partners)} on your side" if partners else ""
        bots = (
            ""
            if not others
            else f", against {game.bot.name}"
            if rules.player_count == 2 and not partners
            else f"; the others are {game.bot.name} bots"
        )
        self.say(f"{title}, seed {game.seed}: you are {SEAT_NAMES[game.seat]}{company}{bots}.")
        self.say(f"Type an option's number, or {', '.join(_COMMANDS)}.", "dim")
        self.show()
        while True:
            try:
                line = input("> ").strip()
            except EOFError:
                return
            try:
                if line and not self.obey(line):
                    return
            except InputError as error:
                for problem in error.problems:
                    self.say(str(problem), "red")

    def show(self, *, full: bool = False) -> None:
        """The board is left out where it is as it was last drawn."""
        state, seat = self.playtest.state, self.playtest.seat
        self.console.print(terminal.draw_events(state.events[self.told :], seat, self.console))
        self.told, position = len(state.events), board(state, seat)
        if full or not self.drawn or evolve(self.drawn, moment=position.moment) != position:
            self.console.print(
                terminal.BoardDrawer(self.faces, seat, full).draw(position, None if full else self.drawn)
            )
        self.drawn = position
        if result := state.result():
            is_decided = result.outcome in ("win", "loss")
            verdict = "You win. " if seat in result.winners else "You lose. " if is_decided else ""
            self.say(verdict + outcome_text(result), "bold")
            self.say("You can still undo, save FILE or quit.", "dim")
        else:
            self.console.print(terminal.draw_options(state, self.faces))

    def obey(self, line: str) -> bool:
        """Whether to go on."""
        game = self.playtest
        word, _, rest = line.partition(" ")
        word = {"?": "help", "h": "hint", "u": "undo", "q": "quit"}.get(word.casefold(), word.casefold())
        match word:
            case "quit":
                return False
            case "help":
                self.say("  a number, or words from just one option: pick it")
                for name, about in _COMMANDS.items():
                    self.say(f"  {about}" if about.startswith(name) else f"  {name}: {about}")
            case "board":
                self.show(full=True)
            case "log":
                for text in narration.transcript(game.state.events, game.seat):
                    self.say(text)
            case "unseen":
                groups = game.state.view(game.seat).unseen
                for text in [*map(unseen_text, groups)] or ["Nothing is known of any hidden card."]:
                    self.say(text)
            case "card":
                self.describe(rest.strip())
            case "save":
                path = save_playtest(game, rest.strip().strip("\"'"))
                self.say(f"Saved {path}.")
            case "undo":
                if not game.undo():
                    raise mistake("there is nothing to take back")
                self.told, self.drawn = len(game.state.events), None
                self.show()
            case _ if game.state.over:
                raise mistake("the game is over; you can undo, save FILE or quit")
            case "hint":
                option, chance = game.hint()
                odds = (
                    f" It puts your chance at {chance:.0%}."
                    if chance is not None and math.isfinite(chance)
                    else ""
                )
                self.say(f"A bot would pick {option.index + 1}: {narration.label(game.state, option)}.{odds}")
            case _:
                game.choose(self.option(line))
                self.show()
        return True

    def option(self, line: str) -> int:
        state = self.playtest.state
        offered = state.options()
        if line.isdecimal():
            found = [each for each in offered if str(each.index + 1) == line]
        else:
            labels = [narration.label(state, each).casefold() for each in offered]
            corners = [self.faces.corner(str(each.value)).casefold() for each in offered]
            texts = [f"{a} {b} {x.text.casefold()}" for a, b, x in zip(labels, corners, offered, strict=True)]
            found = [x for x in offered if line.casefold() in (labels[x.index], x.text.casefold())] or [
                x for x in offered if all(word in texts[x.index] for word in line.casefold().split())
            ]
        if len(found) > 1:
            raise mistake(f"that could be {' or '.join(str(each.index + 1) for each in found)}")
        if not found:
            raise mistake(f"type a number from 1 to {len(offered)}, or help")
        return found[0].index

    def describe(self, words: str) -> None:
        rules = self.playtest.game.ruleset
        found = [name for name in rules.cards if words.casefold() in name.casefold()]
        if not found:
            raise mistake(unknown("card", words, rules.cards))
        for name in found:
            self.say(f"{name}: {self.faces.text(name)}")
