"""Ways to spare a game work. None changes an answer."""
