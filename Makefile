PYTHON ?= python3
UV := .tools/bin/uv
BIN := .venv/bin
# --inexact keeps what another target installed, so `make serve` does not undo `make test`.
SYNC := $(UV) sync --locked --inexact --compile-bytecode --python $(PYTHON)
# Where Python may not write bytecode itself, every command would compile the source again.
COMPILE := $(BIN)/python -m compileall -q app solver
EXTRAS ?= postgres
BENCH ?= generation packs solving bulk dataset load players learning
# A worker for each core. Each keeps to its own run of files, so few fixtures are built twice.
PYTEST := $(BIN)/pytest --numprocesses logical --maxprocesses 8 --dist worksteal

.PHONY: serve quick test lint lint-python bench install install-dev

serve: install
	exec $(BIN)/lampwright serve $(ARGS)

# Leaves out the tests in tests/slow.txt. ARGS=--list-slow writes that again, on an idle machine.
quick: lint-python
	$(PYTEST) --quick -q -rfE $(ARGS)

# Without npm, the few tests that need its packages are skipped, and say so.
test: install-dev $(if $(shell command -v npm),node_modules)
	$(PYTEST) $(ARGS)

lint: lint-python node_modules
	npm run --silent lint

lint-python: install-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

# Runs them all, and then fails if any missed a target.
bench: install-dev
	@status=0; for name in $(BENCH); do \
		echo "== $$name"; $(BIN)/python -m benchmarks.$$name $(ARGS) || status=1; \
	done; exit $$status

install: $(UV)
	$(SYNC) --no-dev $(EXTRAS:%=--extra %)
	$(COMPILE)

install-dev: $(UV)
	$(SYNC) --all-extras
	$(COMPILE)

$(UV):
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet "uv>=0.9"

node_modules: package-lock.json
	npm ci --no-audit --no-fund
	@touch $@
