"""One game of a run, played again and checked against what the run stored."""

import math
from collections.abc import Iterator
from typing import Any

import attrs

from tcgkit.bots import Bot
from tcgkit.engine import Game, Result, State, narration
from tcgkit.engine.layout import SPECTATOR
from tcgkit.engine.sentences import listing
from tcgkit.engine.views import view
from tcgkit.ruleset import SEAT_NAMES, Ruleset
from tcgkit.ruleset.problems import InputError, mistake
from tcgkit.stats.metrics import FINISHED
from tcgkit.stats.seats import is_duel
from tcgkit.stats.verdicts import EVEN


@attrs.frozen
class Playthrough:
    """All that an engine needs to go through one game."""

    game: Game
    seed: int
    deal: int
    decks: tuple[int, ...]
    choices: tuple[int, ...] = ()

    def start(self, *, log: bool = True) -> State:
        return self.game.start(self.seed, self.deal, self.decks, log=log)

    def walk(self, *, log: bool = True) -> Iterator[State]:
        """One state, changed in place, at each decision and at the end."""
        state = self.start(log=log)
        for choice in self.choices:
            yield state
            state.apply(choice)
        yield state


@attrs.frozen(repr=False)
class Replay:
    """A game that is known to be the stored one. `bots` and `decks` are by seat.

    An example that this engine can't play again has its stored `text()`, but no `states()`.
    """

    game: int
    ruleset: Ruleset
    bots: tuple[str, ...]
    decks: tuple[str, ...]
    result: Result
    _playthrough: Playthrough | None
    _transcript: tuple[str, ...] = ()
    _judges: tuple[Bot, ...] = ()
    caveat: str = ""
    """What couldn't be checked, if another build of tcgkit stored the game."""

    @property
    def reproduced(self) -> bool:
        return self._playthrough is not None

    @property
    def choices(self) -> tuple[int, ...]:
        """The index of the option taken at each decision."""
        return self._playable().choices

    def states(self) -> list[State]:
        """The state at each decision and at the end. Each has all the `events` up to then."""
        return [state.copy() for state in self.walk()]

    def walk(self, *, log: bool = True) -> Iterator[State]:
        """The same as one state that moves on, so that a long game takes no more memory than its events.

        Without `log` it has none, and is quicker.
        """
        return self._playable().walk(log=log)

    def win_probability(self, state: State, seat: int = 0) -> float | None:
        """The score that a seat can expect, if one of the run's bots has an opinion."""
        for bot in self._judges:
            if not math.isnan(chance := bot.win_probability(state, seat)):
                return chance
        return None

    def text(self) -> str:
        """The transcript, as seen by someone who sees every card."""
        sides = zip(SEAT_NAMES, self.bots, self.decks, strict=False)
        players = "; ".join(
            f"{seat}: {bot}" + (f" with {deck}" if deck != "none" else "") for seat, bot, deck in sides
        )
        lines = [f"{self.ruleset.name}, game {self.game} ({players})"]
        lines += [self.caveat] * bool(self.caveat)
        if not self._playthrough:
            lines.append("This tcgkit can't reproduce the game. What follows was stored with the run.")
            return "\n".join([*lines, "", *self._transcript, "", self._ending()])
        *_, end = self.walk()
        return "\n".join([*lines, "", *narration.transcript(end.events), "", self._ending()])

    def words(self) -> dict[str, Any]:
        """The game's choices, chance and transcript, as data that needs no engine to be read."""
        return _words(self._playable())

    def _playable(self) -> Playthrough:
        if not self._playthrough:
            raise not_reproduced(self.game, "the engine has changed, and only its transcript is left")
        return self._playthrough

    def _ending(self) -> str:
        result = self.result
        winners = listing([SEAT_NAMES[seat] for seat in result.winners]).capitalize()
        others = {"draw": "A draw", "loss": "A loss", "capped": "Capped", "error": "An error"}
        verdict = others.get(result.outcome, f"{winners} win{'s' * (len(result.winners) == 1)}")
        payoffs = f" Payoffs: {listing([f'{each:+}' for each in result.payoffs])}." if result.payoffs else ""
        when = f"in turn {result.turns}, after {result.decisions} decisions"
        return f"{verdict} ({result.ending}) {when}.{payoffs}"

    def __str__(self) -> str:
        return self.text()

    __repr__ = __str__


OTHER_BUILD = (
    "Another build of tcgkit stored this game. Its choices, result, metrics and final cards are as stored; "
    "other numbers follow today's rules of timing."
)


def stored_result(ruleset: Ruleset, row: dict[str, Any]) -> Result:
    """From a row of the `games` table."""
    winner, seats = row["winner"] if row["winner"] >= 0 else None, SEAT_NAMES[: ruleset.player_count]
    known = Result(row["outcome"], winner, row["ending"], row["turns"], row["decisions"])
    if row["outcome"] not in FINISHED:
        return known
    if is_duel(ruleset):
        scores = tuple(EVEN if winner is None else float(seat == winner) for seat in range(2))
        ranks = tuple(1 if score else 2 for score in scores)
    else:
        scores, ranks = (tuple(row[f"{seat}_{name}"] for seat in seats) for name in ("share", "rank"))
    return attrs.evolve(
        known,
        payoffs=tuple(int(row[f"{seat}_payoff"]) for seat in seats) if ruleset.payoff else None,
        winners=tuple(seat for seat, score in enumerate(scores) if score and row["outcome"] == "win"),
        ranks=ranks,
        scores=scores,
    )


def not_reproduced(number: int, why: str) -> InputError:
    return mistake(f"game {number} can't be reproduced: {why}")


def _words(playthrough: Playthrough) -> dict[str, Any]:
    choices, chance, told = [], [], 0
    for index, state in enumerate(playthrough.walk()):
        if not index or any(event.type == "shuffle" for event in state.events[told:]):
            chance.append({"before_choice": index, "piles": _hidden_piles(state)})
        told = len(state.events)
        if index < len(playthrough.choices):
            texts, choice = [option.text for option in state.options()], playthrough.choices[index]
            # Copies of a card read alike, so a choice also says how many such options came before it.
            choices.append([state.player, texts[choice], texts[:choice].count(texts[choice])])
    indents = {"turn": "", "step": "  "}
    transcript = [indents.get(event.type, "    ") + event.text for event in state.events if event.text]
    return {"choices": choices, "chance": chance, "transcript": transcript}


def _hidden_piles(state: State) -> dict[str, list[str | None]]:
    """The order, from the top, of every zone that isn't open to all."""
    seen, zones = view(state, SPECTATOR), state.game.ruleset.zones
    owners = [f"{seat}'s " for seat in SEAT_NAMES[: len(seen.players)]]
    return {
        f"{owner}{name}": [card.name for card in reversed(cards)]
        for owner, side in zip((*owners, ""), (*seen.players, seen.shared), strict=True)
        for name, cards in side.zones.items()
        if cards and zones[name].visible != "all"
    }


def is_example(data: object) -> bool:
    """Whether stored data has the shape of `Replay.words`."""
    match data:
        case {"choices": [*choices], "transcript": [*lines]}:
            shapes = [isinstance(each, list) and [type(part) for part in each] for each in choices]
            return all(x == [int, str, int] for x in shapes) and all(isinstance(x, str) for x in lines)
    return False


def follow(opening: Playthrough, example: dict[str, Any]) -> Playthrough | None:
    """The playthrough that takes an example's choices by their words, if that gives its very transcript."""
    state, choices = opening.start(), []
    for seat, text, earlier in example["choices"]:
        alike = [option.index for option in state.options() if option.text == text]
        if state.player != seat or not 0 <= earlier < len(alike):
            return None
        choices.append(alike[earlier])
        state.apply(alike[earlier])
    playthrough = attrs.evolve(opening, choices=tuple(choices))
    return playthrough if state.over and _words(playthrough) == example else None
