PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c requirements.lock
NODE_BIN := tests/page/node_modules/.bin
PAGE := tafelrunde/page $(wildcard */drawing) tests/page/probes.js
PRETTIER := $(NODE_BIN)/prettier --print-width 100 --log-level warn $(PAGE)

.PHONY: run test page-tools page-types lint-page format-page bench lock

run: .venv/run-installed
	$(BIN)/python server.py $(ARGS)

test: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	@if [ -d $(NODE_BIN) ]; then $(MAKE) --no-print-directory lint-page; else \
		echo "SKIPPED ESLint, tsc and Prettier: 'make page-tools' installs them, with npm."; fi
	$(BIN)/pytest -n auto --dist worksteal

# Only the checks of the web page need Node.
page-tools: tests/page/node_modules/.package-lock.json

page-types: page-tools
	node tests/page/generate-types.js

lint-page: page-tools
	node tests/page/generate-types.js --check
	$(NODE_BIN)/eslint --max-warnings 0 --config tests/page/eslint.config.js $(PAGE)
	$(NODE_BIN)/tsc --project tests/page
	$(PRETTIER) --check

format-page: page-tools
	$(PRETTIER) --write

bench: .venv/run-installed
	$(BIN)/python -m bench $(ARGS)

# Needs uv. The lock holds for every platform and Python that the project supports.
lock:
	uv pip compile --quiet --universal --python-version 3.11 --extra dev --no-header \
		--no-annotate pyproject.toml -o requirements.lock

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit("Tafelrunde needs Python 3.11 or newer." if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv

.venv/run-installed: pyproject.toml requirements.lock | $(BIN)/python
	$(INSTALL) -e .
	@touch $@

.venv/dev-installed: pyproject.toml requirements.lock | $(BIN)/python
	$(INSTALL) -e '.[dev]'
	@touch $@ .venv/run-installed

tests/page/node_modules/.package-lock.json: tests/page/package-lock.json
	npm ci --prefix tests/page --no-audit --no-fund --ignore-scripts
