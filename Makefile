PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --constraint constraints.txt
unexport PYTHONDONTWRITEBYTECODE  # the tests start hundreds of processes

.PHONY: colab demo test bench mutants fresh seeds handouts pins browsers windows

demo: .venv/installed
	$(BIN)/autograder demo
	$(BIN)/autograder site --draft -o demo/site

test: .venv/installed-dev browsers
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-cache
	$(BIN)/mypy
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal

bench: .venv/installed-dev browsers
	$(BIN)/python -m tools.bench

# This needs Python 3.13, as Colab has, and downloads Colab's versions of torch and the rest.
colab: .venv/installed-dev browsers
	$(BIN)/python -m tools.colab

# This needs x86-64 Linux and micromamba. It installs Wine with apt, and Windows' Python in build/.
windows: .venv/installed-dev
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/python -m tools.windows
	$(BIN)/pytest -m windows tests/journeys/test_windows.py

mutants: .venv/installed-dev
	$(BIN)/python -m tools.mutants

fresh: .venv/installed
	$(BIN)/python -m tools.fresh

seeds: .venv/installed-dev
	for lesson in solutions/*/lesson.md; do \
		$(BIN)/autograder prove "$$(basename "$$(dirname "$$lesson")")" --seeds 100 || exit 1; done
	$(BIN)/pytest -m sweep --numprocesses auto --maxprocesses 4 --dist worksteal

handouts: .venv/installed
	$(BIN)/python -m tools.statuses
	$(BIN)/autograder build -o build/release
	$(BIN)/python -m tools.handouts build/release

# uv keeps the pins that are already there. Delete a line to upgrade that package.
pins: .venv/installed
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/uv pip compile --quiet pyproject.toml --extra dev --universal --python-version 3.10 \
		--no-header --no-annotate --output-file constraints.txt

browsers:
	@tools/install-browsers

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) --editable .
	touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) --editable '.[dev]'
	touch $@ .venv/installed
