"""The one way to ask for games: trained bots, replicates, schedules and the cache."""
