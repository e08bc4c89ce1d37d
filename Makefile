PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
PACKAGES := scoring vision models webapp sample_photos

.PHONY: run test test-slow test-all lint format benchmark links site serve-site

run: $(VENV)/has-app
	$(BIN)/pokergrid serve $(ARGS)

test: $(VENV)/has-test
	$(BIN)/pytest -n 2 -m "not slow" $(ARGS)

test-slow: $(VENV)/has-test $(VENV)/has-train node_modules
	$(BIN)/pytest -n 2 -m slow $(ARGS)

test-all: test test-slow

lint: $(VENV)/has-dev $(VENV)/has-train node_modules links
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	PYTHONPATH=build/links $(BIN)/lint-imports
	node_modules/.bin/biome ci --error-on-warnings .
	node_modules/.bin/tsc

format: $(VENV)/has-dev node_modules
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	node_modules/.bin/biome format --write .

node_modules: package.json
	npm install --silent
	touch $@

benchmark: $(VENV)/has-app
	$(BIN)/python benchmarks/run.py $(ARGS)

site:
	$(PYTHON) webapp/phone/build

# Browsers allow a service worker on localhost without https, so this serves the laptop alone.
serve-site: site
	$(PYTHON) -m http.server 8026 --bind 127.0.0.1 --directory build/site

# Type checkers and editors cannot follow pyproject's mapping of folders to packages.
links:
	mkdir -p build/links/pokergrid
	for package in $(PACKAGES); do ln -sfn ../../../$$package build/links/pokergrid/$$package; done

# The mark is made last, so that an environment left half-made is replaced.
$(VENV)/made:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("pokergrid needs Python 3.11 or newer, and this is " + sys.version.split()[0] + ". Try: make PYTHON=python3.13")'
	$(PYTHON) -m venv --clear $(VENV)
	touch $@

$(VENV)/has-app: pyproject.toml | $(VENV)/made
	$(BIN)/pip install --quiet --editable .
	touch $@

$(VENV)/has-%: pyproject.toml | $(VENV)/made
	$(BIN)/pip install --quiet --editable ".[$*]"
	touch $@ $(VENV)/has-app
