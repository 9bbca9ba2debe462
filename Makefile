PYTHON ?= $(firstword $(shell python3.15 -c "print('python3.15')" 2>/dev/null) python3)
VENV ?= .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
CHECK_VERSION := import sys; assert sys.version_info >= (3, 15)

.PHONY: run test lint venv

run: $(VENV)/installed
	@$(BIN)/swotup $(ARGS)

test: lint
	$(BIN)/pytest -q -n auto --dist worksteal

lint: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# An environment that an older Python or a failed try left behind is made again.
venv:
	@$(BIN)/python -c "$(CHECK_VERSION); import pip" 2>/dev/null || { \
	  $(PYTHON) -c "$(CHECK_VERSION)" 2>/dev/null || { \
	    echo "swotup needs Python 3.15 or later, and $(PYTHON) is older or missing."; \
	    echo "Install it and try again, or name it: make run PYTHON=/path/to/python3.15"; \
	    exit 1; } >&2; \
	  $(PYTHON) -m venv $(if $(wildcard $(VENV)/pyvenv.cfg),--clear) $(VENV); }

$(VENV)/pyvenv.cfg: venv ;

$(VENV)/installed: pyproject.toml $(VENV)/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable .
	$(BIN)/python -m compileall -q src
	@touch $@

$(VENV)/installed-dev: pyproject.toml $(VENV)/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	$(BIN)/python -m compileall -q src
	@touch $@ $(VENV)/installed
