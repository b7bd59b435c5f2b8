PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: demo test lint bench

demo: $(VENV)/.base
	$(BIN)/chunkfit chunk examples/planning.vtt -o out/demo --profile agent --target-tokens 500
	$(BIN)/chunkfit verify out/demo --source examples/planning.vtt
	$(BIN)/chunkfit report out/demo
	$(BIN)/chunkfit search "what does an oak deck cost" examples/planning.vtt --max-tokens 100 --no-cache

test: $(VENV)/.dev
	$(BIN)/pytest --numprocesses auto --dist worksteal

lint: $(VENV)/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.bench
	$(BIN)/python -m compileall -q src
	$(BIN)/python -m benchmarks.waiting
	$(BIN)/python -m benchmarks.speech
	$(BIN)/python -m benchmarks.speed --chart docs/images/speed.svg
	$(BIN)/python -m benchmarks.quality
	$(BIN)/python -m benchmarks.overheads
	$(BIN)/python -m benchmarks.requests
	$(BIN)/python -m benchmarks.retrieval
	$(BIN)/python -m benchmarks.questions
	$(BIN)/python -m benchmarks.archives
	$(BIN)/python -m benchmarks.formats
	$(BIN)/python -m benchmarks.pdfs
	$(BIN)/python -m benchmarks.scaling

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.base: pyproject.toml | $(BIN)/python
	$(INSTALL) --editable .
	@touch $@

$(VENV)/.dev $(VENV)/.bench: $(VENV)/.%: pyproject.toml | $(BIN)/python
	$(INSTALL) --editable '.[$*]'
	@touch $@
