PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
DEMO := AFFECTKG_STORE=.demo $(BIN)/affectkg

# Outside data for the benchmarks and a few tests; see docs/benchmarks.md.
export AFFECTKG_REFERENCE ?= $(abspath $(wildcard ../shared))

.PHONY: docs demo test test-slow lint wheel-check benchmarks

demo: $(VENV)/.installed
	rm -rf .demo
	$(DEMO) expand data/examples/airline.csv --name airline
	@printf '\nThe best new entries for bad service:\n\n'
	@$(DEMO) query strongest -p dimension=service -p sign=-1 -p limit=5 --format table
	@printf '\nThe best new entries for good comfort:\n\n'
	@$(DEMO) query strongest -p dimension=comfort -p sign=1 -p limit=5 --format table
	@printf '\nWhy "impolite" is there:\n\n'
	@$(DEMO) explain airline impolite
	@printf '\nOne sentence, on five aspects:\n\n'
	@$(DEMO) score airline --text "The crew was friendly but the seats were cramped."
	@printf '\nTwo airlines side by side:\n\n'
	@$(DEMO) track airline data/examples/reviews.csv --brand Northair --brand Sunjet \
		--report summary --format table
	@printf '\nSPARQL: the seeds that led to most senses (data/examples/busiest-seeds.rq):\n\n'
	@$(DEMO) query data/examples/busiest-seeds.rq --format table

# The summary gives the reason for each skip, such as a missing Chromium.
test: $(VENV)/.installed-dev
	OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -r fEs --numprocesses 2 --dist loadfile

test-slow: $(VENV)/.installed-dev $(VENV)/virtuoso
	$(BIN)/python -m pip install --quiet --editable '.[transformers]'
	$(BIN)/pytest -m slow

lint: $(VENV)/.installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/lint-imports --no-cache
	$(BIN)/mypy

wheel-check: $(VENV)/.installed-dev
	$(BIN)/pytest -m slow tests/test_install.py -k wheel

docs: $(VENV)/.installed-dev
	$(BIN)/python -m tools.api_reference
	$(BIN)/python -m tools.walkthroughs

benchmarks: $(VENV)/.installed-dev
	$(BIN)/python -m benchmarks

$(VENV)/virtuoso: | $(BIN)/python
	micromamba create --yes --quiet --prefix $(abspath $@) --channel conda-forge virtuoso-opensource

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

$(VENV)/.installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@ $(VENV)/.installed
