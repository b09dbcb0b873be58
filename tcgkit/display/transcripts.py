"""A game of the table as text, told to someone who sees every card."""

from tcgkit.display.board import outcome_text
from tcgkit.engine import narration
from tcgkit.ruleset.decks.loadouts import NONE
from tcgkit.runner.saved_games import SavedGame


def saved_game_text(saved: SavedGame) -> str:
    """Each note stands where it was written."""
    seats = saved.opening.seats
    names = [each.name for each in seats]
    players = "; ".join(each.name + f" with {each.deck}" * (each.deck != NONE) for each in seats)
    lines = [f"{saved.ruleset.name}, {saved.path.stem}, deal {saved.opening.seed} ({players})", ""]
    told = 0
    for decision, (state, move) in enumerate(saved.walk()):
        notes = [each for each in saved.notes if each.decision == decision]
        if notes or not move:
            lines += narration.transcript(state.events[told:], None, names)
            lines += [f"Note by {names[each.seat]}: {each.text}" for each in notes]
            told = len(state.events)
    result = state.result()
    lines += ["", outcome_text(result, names) if result else "The game is still under way."]
    # Names and notes come from browsers, and mustn't command a terminal.
    return "\n".join("".join(x if x.isprintable() else " " for x in line) for line in lines)
