# Each target installs what it needs into .venv. PYTHON must be 3.11 or newer.
PYTHON ?= python3

BIN := .venv/bin
JS := .ci/js
BIOME := $(JS)/node_modules/.bin/biome check --config-path=$(JS) ann benchmarks
export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: run test lint format bench

run: .venv/.app
	$(BIN)/streamlit run app.py

test: lint
	bash .ci/install-browser
	$(BIN)/pytest --numprocesses 2 --dist worksteal

lint: .venv/.checks
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(BIOME) --error-on-warnings
	$(JS)/node_modules/.bin/tsc --project $(JS)

format: .venv/.checks
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format
	$(BIOME) --write

bench: .venv/.peers
	bash .ci/install-browser
	$(BIN)/python -m benchmarks

# The empty files .app, .checks and .peers mark when each installation last succeeded.

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or newer is needed. Name one, as in: make run PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/.app: requirements.txt | $(BIN)/pip
	$(BIN)/pip install --disable-pip-version-check -r requirements.txt
	touch $@

.venv/.checks: .venv/.app .ci/requirements.txt $(JS)/package-lock.json
	$(BIN)/pip install --disable-pip-version-check -r .ci/requirements.txt
	$(BIN)/npm ci --prefix $(JS) --no-audit --no-fund --no-update-notifier
	touch $@

.venv/.peers: .venv/.checks benchmarks/requirements.txt
	$(BIN)/pip install --disable-pip-version-check -r benchmarks/requirements.txt
	touch $@
