"""What a change to the rules does: comparisons, sweeps, rulings, tuning and the search for decks."""
