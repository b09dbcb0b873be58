"""People's saved games in a report: their figures beside the bots', their notes, and second opinions."""
