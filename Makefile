PYTHON ?= python3
UV := .tools/bin/uv
BIN := .venv/bin
# --inexact keeps what another target installed, so `make serve` does not undo `make test`.
SYNC := $(UV) sync --locked --inexact --compile-bytecode --python $(PYTHON)

.PHONY: serve test lint install install-dev

serve: install
	exec $(BIN)/lampwright serve $(ARGS)

test: install-dev
	$(BIN)/pytest $(ARGS)

lint: install-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

install: $(UV)
	$(SYNC) --no-dev

install-dev: $(UV)
	$(SYNC) --all-extras

$(UV):
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet "uv>=0.9"
