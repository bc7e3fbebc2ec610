PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

ifneq ($(wildcard ../shared/corpora/manifest.json),)
export DISCREL_MIRROR ?= $(abspath ../shared/corpora)
endif

.PHONY: book test notebooks

book: $(READY)
	$(BIN)/discrel run

test: $(READY)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/pytest

notebooks: $(READY)
	$(BIN)/python -m discrel.runner.notebooks

$(READY): pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11, 4) or sys.exit("discrel needs Python 3.11.4 or later: make PYTHON=...")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[test]'
	touch $@
