PYTHON ?= python3
CORES ?= all
BIN := .venv/bin

.PHONY: all install test lint docs notebooks benchmark mutation lock

all: install
	$(BIN)/snakemake --cores $(CORES)

install: .venv/installed

.venv/installed: requirements.lock pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --requirement requirements.lock
	$(BIN)/python -m pip install --quiet --no-deps --editable .
	touch $@

test: install
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadgroup $(PYTEST_ARGS)

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/snakefmt --check Snakefile workflow benchmarks
	$(BIN)/snakemake --lint --config source=reference

docs: install
	$(BIN)/python -m tools.manual

notebooks: all
	PATH="$(CURDIR)/$(BIN):$$PATH" jupytext --to ipynb --set-kernel python3 --execute notebooks/*.py

# tennisim declares Python < 3.11, but runs unchanged on later versions. riix's TrueSkill does
# without JAX, which that package would bring.
benchmark: install
	$(BIN)/python -m pip install --quiet --ignore-requires-python --constraint requirements.lock --editable ".[benchmark]"
	$(BIN)/python -m pip install --quiet --no-deps riix==0.0.6
	$(BIN)/python -m benchmarks $(BENCHMARK_ARGS)

mutation: install
	$(BIN)/python -m pip install --quiet --constraint requirements.lock --editable ".[mutation]"
	$(BIN)/python -m tools.mutation $(MUTATION_ARGS)

# Needs uv.
lock:
	uv pip compile pyproject.toml --quiet --universal --upgrade --python-version 3.15 --extra dev --extra cluster \
		--no-annotate --custom-compile-command "make lock" --output-file requirements.lock
