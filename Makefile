PYTHON ?= python3
UV := .tools/bin/uv
BIN := .venv/bin
# --inexact keeps what another target installed, so `make serve` does not undo `make test`.
SYNC := $(UV) sync --locked --inexact --compile-bytecode --python $(PYTHON)
EXTRAS ?= postgres
BENCH ?= generation solving bulk load

.PHONY: serve test lint bench install install-dev

serve: install
	exec $(BIN)/lampwright serve $(ARGS)

# Without npm, the few tests that need its packages are skipped, and say so.
test: install-dev $(if $(shell command -v npm),node_modules)
	$(BIN)/pytest $(ARGS)

lint: install-dev node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	npm run --silent lint

# Runs them all, and then fails if any missed a target.
bench: install-dev
	@status=0; for name in $(BENCH); do \
		echo "== $$name"; $(BIN)/python -m benchmarks.$$name $(ARGS) || status=1; \
	done; exit $$status

install: $(UV)
	$(SYNC) --no-dev $(EXTRAS:%=--extra %)

install-dev: $(UV)
	$(SYNC) --all-extras

$(UV):
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet "uv>=0.9"

node_modules: package-lock.json
	npm ci --no-audit --no-fund
	@touch $@
