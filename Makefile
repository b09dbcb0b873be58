PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
MAIN_GAMES := ninja-slayer ninja-soul monster-rows

.PHONY: report reports test lint golden benchmarks

# A balance report on each main game, in out/report/index.html.
report: $(VENV)/.installed
	$(BIN)/tcgkit report $(MAIN_GAMES) --games 10000 --out out/report

# Remakes the reports that are kept in git, with the checks by search.
reports: $(VENV)/.installed
	$(BIN)/tcgkit report $(MAIN_GAMES) --thorough --out reports

test: $(VENV)/.developing
	$(BIN)/pytest -n auto --dist loadfile

lint: $(VENV)/.developing
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

golden: $(VENV)/.developing
	REWRITE_GOLDEN=1 $(BIN)/pytest tests/rulesets/test_golden.py

benchmarks: $(VENV)/.installed
	$(BIN)/pip install --quiet --editable '.[benchmarks]'
	$(BIN)/python tests/benchmarks/speed.py

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	touch $@

$(VENV)/.developing: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@ $(VENV)/.installed
