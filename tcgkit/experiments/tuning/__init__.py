"""`tune`: what it aims at, its two searches, and its result."""
