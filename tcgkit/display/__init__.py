"""Charts, pages, terminal tables and cards, for any result."""
