"""Decklists, the formats that they must fit, and the loadouts that players bring."""
