PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready
EXTRAS := .venv/.extras
LAB := .venv/.lab
CHAPTERS ?= *
ON_ALL_CORES := --numprocesses logical --maxprocesses 4 --dist loadgroup

ifneq ($(wildcard ../shared/corpora/manifest.json),)
export DISCREL_MIRROR ?= $(abspath ../shared/corpora)
endif

.PHONY: book lab test test-extended test-accuracy test-slowest notebooks ready-models regression

book: $(READY)
	$(BIN)/discrel run

lab: $(LAB)
	$(BIN)/jupyter lab notebooks/tutorial.ipynb --ServerApp.root_dir=.

test: $(READY)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/lint-imports
	$(BIN)/mypy
	$(BIN)/pytest $(ON_ALL_CORES)

test-extended: $(EXTRAS)
	$(BIN)/pytest $(ON_ALL_CORES) -m 'extended and not accuracy and not slowest'

test-accuracy: $(READY)
	$(BIN)/pytest -m accuracy tests/test_accuracy.py

test-slowest: $(EXTRAS)
	$(BIN)/pytest $(ON_ALL_CORES) -m slowest

notebooks: $(EXTRAS)
	$(BIN)/python -m discrel.runner.notebooks

ready-models: $(READY)
	$(BIN)/python -m discrel.classifier.ready.build

# Without conftest.py, which would empty the cache and forbid downloads.
regression: $(EXTRAS)
	OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 MKL_NUM_THREADS=1 TQDM_DISABLE=1 \
	$(BIN)/pytest --noconftest --nbval-cell-timeout 7200 $(CHAPTERS:%=book/chapters/%.ipynb)

$(EXTRAS): $(READY)
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[browser,cluster,encoders]'
	touch $@

$(LAB): $(READY)
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[lab]'
	touch $@

$(READY): pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; (3, 11, 4) <= sys.version_info < (3, 15) or sys.exit("discrel needs Python 3.11.4 to 3.14: make PYTHON=...")'
	@$(PYTHON) -c 'import platform as p, sys; (p.system(), p.machine()) != ("Darwin", "x86_64") or sys.exit("The pinned libraries have no builds for Intel Macs. On Apple silicon, use an arm64 Python.")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[test]'
	touch $@
