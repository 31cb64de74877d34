PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c requirements.lock

.PHONY: run test bench lock

run: .venv/run-installed
	$(BIN)/python server.py $(ARGS)

test: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -n auto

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
