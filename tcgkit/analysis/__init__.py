"""From the tables of played games to figures with intervals and verdicts."""
