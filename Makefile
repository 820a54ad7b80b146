PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
PYTEST := $(BIN)/python -m pytest --numprocesses=logical --dist=worksteal
# The slow tests often wait for a server or a browser, so one worker more than the cores pays.
PYTEST_WAITING = $(PYTEST) --numprocesses=$$(($$(getconf _NPROCESSORS_ONLN) + 1))
BIOME := npx --yes @biomejs/biome@2.6.11

.PHONY: run party install test test-rest test-all test-exhaustive check screenshots chaos bench bench-hosted

run: $(VENV)/.site
	@exec $(BIN)/python manage.py serve $(ARGS)

party: $(VENV)/.site
	@exec $(BIN)/python manage.py serve --lan $(ARGS)

install: $(VENV)/.tools

test: install
	@$(BIN)/python -m tests.browser.chromium
	$(PYTEST) $(or $(ARGS),-m "not slow")

test-rest: install
	@$(BIN)/python -m tests.browser.chromium
	@$(BIN)/python -m tests.browser.webdriver.engines
	@$(BIN)/python -m tests.browser.television.engine
	@$(BIN)/python -m tests.support.services
	$(PYTEST_WAITING) -m slow
	$(BIN)/python -m tests.support.services $(PYTEST) -m postgresql

test-all: test test-rest

test-exhaustive:
	EXHAUSTIVE=1 $(MAKE) test-all

screenshots: install
	@$(BIN)/python -m tests.browser.chromium
	$(BIN)/python -m tests.browser.screenshots $(ARGS)

chaos: install
	@$(BIN)/python -m tests.support.services
	$(BIN)/python -m tests.support.chaos $(ARGS)

bench: install bench/peer/node_modules
	$(BIN)/python -m bench.compare $(ARGS)

bench-hosted: install bench/peer/node_modules
	$(BIN)/python -m tests.support.services $(BIN)/python -m bench.compare --hosted $(ARGS)

check: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	@command -v npx >/dev/null || { echo "Biome, which checks JavaScript and CSS, needs Node and npm."; exit 1; }
	$(BIOME) ci --error-on-warnings
	data=$$(mktemp -d) && trap 'rm -r $$data' EXIT && \
		MIDNIGHT_DATA=$$data $(BIN)/python manage.py makemigrations --check --dry-run && \
		MIDNIGHT_DATA=$$data $(BIN)/python manage.py translations --check

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info < (3, 11) and sys.exit("Midnight needs Python 3.11 or later. Name one: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.site: requirements.txt | $(BIN)/pip
	@echo "Installing Midnight's libraries into $(VENV) ..."
	@$(PIP) -r requirements.txt
	@touch $@

$(VENV)/.tools: pyproject.toml $(VENV)/.site
	@echo "Installing the development tools into $(VENV) ..."
	@$(PIP) -e '.[dev]'
	@touch $@

bench/peer/node_modules: bench/peer/package.json
	@command -v npm >/dev/null || { echo "boardgame.io needs Node and npm. '$(BIN)/python -m bench' does not."; exit 1; }
	cd bench/peer && npm install --no-package-lock --no-audit --no-fund --loglevel=error
	@touch $@
