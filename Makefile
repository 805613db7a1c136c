# Each target sets up what it needs in .venv, and again whenever the requirements change.

# The first interpreter that is new enough. Choose another with `make run PYTHON=...`.
NEW_ENOUGH := -c 'import sys; sys.exit(sys.version_info < (3, 11))'
PYTHON ?= $(shell for python in python3 python3.14 python3.13 python3.12 python3.11 python; do \
	$$python $(NEW_ENOUGH) 2>/dev/null && echo $$python && break; done)

BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
REQUIREMENTS := requirements.txt pyproject.toml

.PHONY: run demo test lint catalogues bench walk

run: .venv/.run
	@exec $(BIN)/python bot.py

demo: .venv/.demo
	@exec $(BIN)/python bot.py demo

# The tests start many processes, and without bytecode each would compile the source again.
# They also wait for them, so three workers keep two cores busy.
test: .venv/.dev
	PYTHONDONTWRITEBYTECODE= $(BIN)/python -m pytest -n 3 --dist worksteal

lint: .venv/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

# Brings every translation in step with the source. To add a language: `make catalogues NEW=it`.
catalogues: .venv/.run
	$(BIN)/python -m render.catalogues $(NEW)

# One part alone: `make bench PARTS=load`.
bench: .venv/.dev
	$(BIN)/python -m benchmarks.wire $(PARTS)

# The random walk of `make test`, at length and from more seeds.
walk: .venv/.dev
	WALKS=10 STEPS=1000 $(BIN)/python -m pytest -n 2 -rP tests/test_walk.py

# pip comes last in a new environment, so one that was left half made is made again.
$(BIN)/pip:
	@$(or $(PYTHON),false) $(NEW_ENOUGH) || { \
		echo "jaipur-bot needs Python 3.11 or later. Install it, or name it: make PYTHON=/path/to/python" >&2; \
		exit 1; }
	$(PYTHON) -m venv .venv

.venv/.run: requirements.txt | $(BIN)/pip
	$(INSTALL) --requirement requirements.txt
	@touch $@

.venv/.demo .venv/.dev: .venv/.%: $(REQUIREMENTS) | $(BIN)/pip
	$(INSTALL) --requirement requirements.txt --editable '.[$*]'
	@touch $@ .venv/.run .venv/.demo
