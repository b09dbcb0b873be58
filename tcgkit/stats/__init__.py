"""Estimates, intervals and verdicts. It plays no game."""
