"""Scenario files: a position, a script of choices and chance, and what must hold."""

from tcgkit.engine.scenarios.files import Outcome, Scenario, read_scenarios, run_scenarios

__all__ = ["Outcome", "Scenario", "read_scenarios", "run_scenarios"]
