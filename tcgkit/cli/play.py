"""`tcgkit play`: a person against a bot, in the terminal."""

import contextlib
import math
import random
import sys
from pathlib import Path

import click
from click.core import ParameterSource
from rich.console import Console

from tcgkit.cli import FAILED, options
from tcgkit.display import terminal
from tcgkit.display.board import board, card_text, outcome_text, unseen_text
from tcgkit.display.terminal import plain
from tcgkit.engine.wording import SEATS
from tcgkit.ruleset import InputError, parse_setting
from tcgkit.ruleset.problems import mistake, unknown
from tcgkit.ruleset.sources import YAML_SUFFIXES
from tcgkit.runner.playtest import LARGEST_SEED, Playtest
from tcgkit.runner.playtest_files import open_playtest, replay_text, scenario_text

_COMMANDS = {
    "hint": "what a bot would pick, and your chance to win",
    "undo": "take back your last decision",
    "board": "show the position again",
    "card": "card NAME: a card as printed",
    "unseen": "what the hidden cards must be",
    "log": "all that you have seen happen",
    "save": "save FILE: a replay (.json), a page (.html) or a scenario (.yaml)",
    "quit": "leave",
    "help": "this list",
}
_FRESH_SEEDS = 1_000_000
_FIXED_BY_A_REPLAY = ("seat", "seed", "decks", "settings")


@click.command("play")
@options.ruleset
@click.option(
    "--bots", "--bot", "bot", metavar="BOT", help="random, learned (the default), search or search:N."
)
@click.option("--seat", type=click.Choice(SEATS), default=SEATS[0], show_default=True, help="Your seat.")
@click.option("--decks", metavar="X[,Y]", help="Your deck and the bot's, by name or file.")
@click.option(
    "--seed", type=click.IntRange(0, LARGEST_SEED), metavar="S", help="The deal; by default a new one."
)
@options.settings
@options.effort
@click.pass_context
def command(
    context: click.Context,
    ruleset: str,
    bot: str | None,
    seat: str,
    decks: str | None,
    seed: int | None,
    settings: tuple[str, ...],
    effort: float,
) -> None:
    """Play against a bot, seeing only what you would at the table.

    RULESET may also be a game saved as FILE.json, which goes on where it was left.
    """
    if ruleset.endswith(".json"):
        if any(context.get_parameter_source(x) != ParameterSource.DEFAULT for x in _FIXED_BY_A_REPLAY):
            raise click.UsageError("a saved game keeps its own seat, seed, decks and settings")
        playtest = open_playtest(ruleset, bot, effort=effort)
    else:
        playtest = Playtest(
            ruleset,
            bot or "learned",
            seat=SEATS.index(seat),
            seed=random.randrange(_FRESH_SEEDS) if seed is None else seed,
            decks=[name.strip() for name in decks.split(",")] if decks else None,
            settings=dict(map(parse_setting, settings)),
            effort=effort,
        )
    if sys.stdin.isatty():
        with contextlib.suppress(ImportError):
            import readline  # noqa: F401  (gives `input` editing and history)
    _Session(playtest).run()
    if (result := playtest.state.result()) and result.outcome == "error":
        context.exit(FAILED)


class _Session:
    """The conversation with the person."""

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
            self.say(verdict + outcome_text(state), "bold")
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
                self.say(f"Saved {_save(game, rest.strip())}.")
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


def _save(playtest: Playtest, name: str) -> Path:
    # Pages bring in the charting libraries, which a game needn't wait for.
    from tcgkit.display import pages
    from tcgkit.display.replay_page import replay_page

    try:
        path = Path(name.strip("\"'")).expanduser()
        if name and path.exists():
            raise mistake(f"{path} exists already; choose another name")
    except (OSError, RuntimeError) as error:
        raise mistake(f"can't write there: {getattr(error, 'strerror', error)}") from None
    if path.suffix == ".json":
        text = replay_text(playtest)
    elif path.suffix in YAML_SUFFIXES:
        text = scenario_text(playtest, path.stem)
    elif path.suffix == ".html":
        title = f"{playtest.game.ruleset.name}, seed {playtest.seed}: a playtest against {playtest.bot.name}"
        text = replay_page(playtest.states(), title, lambda state: playtest.bot.win_probability(state, 0))
    else:
        raise mistake(_COMMANDS["save"])
    return pages.write(path, text)
