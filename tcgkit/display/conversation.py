"""A playtest in the terminal: what the person is shown, and what they may type."""

import math

from rich.console import Console

from tcgkit.display import terminal
from tcgkit.display.board import board, card_text, outcome_text, unseen_text
from tcgkit.display.playtests import FORMS, save_playtest
from tcgkit.display.terminal import plain
from tcgkit.engine.wording import SEATS
from tcgkit.ruleset import InputError
from tcgkit.ruleset.problems import mistake, unknown
from tcgkit.runner.playtest import Playtest

_COMMANDS = {
    "hint": "what a bot would pick, and your chance to win",
    "undo": "take back your last decision",
    "board": "show the position again",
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

    def say(self, text: str, style: str = "") -> None:
        self.console.print(plain(text, style))

    def run(self) -> None:
        game, rules = self.playtest, self.playtest.game.ruleset
        title = rules.title or rules.name
        self.say(f"{title}, seed {game.seed}: you are {SEATS[game.seat]}, against {game.bot.name}.")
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

    def show(self) -> None:
        state, seat = self.playtest.state, self.playtest.seat
        self.console.print(terminal.draw_events(state.events[self.told :], seat))
        self.told = len(state.events)
        self.console.print(terminal.draw_board(board(state, seat), seat))
        if result := state.result():
            verdict = "" if result.winner is None else "You win. " if result.winner == seat else "You lose. "
            self.say(verdict + outcome_text(result), "bold")
            self.say("You can still undo, save FILE or quit.", "dim")
        else:
            self.console.print(terminal.draw_options(state))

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
                self.show()
            case "log":
                self.console.print(terminal.draw_events(game.state.events, game.seat, most=None))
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
                self.told = len(game.state.events)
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
                self.say(f"A bot would pick {option.index + 1}: {option.text}.{odds}")
            case _:
                game.choose(self.option(line))
                self.show()
        return True

    def option(self, line: str) -> int:
        offered = self.playtest.state.options()
        if line.isdecimal():
            found = [each for each in offered if str(each.index + 1) == line]
        else:
            found = [x for x in offered if all(word in x.text.casefold() for word in line.casefold().split())]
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
            self.say(f"{name}: {card_text(rules, name)}")
