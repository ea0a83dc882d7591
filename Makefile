PYTHON ?= python3
BIN := .venv/bin
CLIENTS := tests/agents/clients
# Some tests run the real Claude Code, so root runs them with no network but loopback. Others would be mapped to root.
OFFLINE = $(shell [ "$$(id -u)" = 0 ] && tests/agents/offline.sh true 2>/dev/null && echo tests/agents/offline.sh)

.PHONY: install demo test test-install agents test-agents lint bench cluster test-cluster cluster-down reference

install: .venv/installed
	@$(BIN)/doublure model fetch

.venv/installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Doublure needs Python 3.11 or later")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	@touch $@

demo: install
	@$(BIN)/doublure demo

test: install
	$(OFFLINE) $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile -q --ignore tests/agents

test-install: .venv/installed
	$(BIN)/pytest tests/install -q

# Codex, OpenCode and Gemini CLI, as the lock file pins them. Claude Code comes with the Python packages.
agents: $(CLIENTS)/node_modules/.package-lock.json

$(CLIENTS)/node_modules/.package-lock.json: $(CLIENTS)/package-lock.json
	cd $(CLIENTS) && npm ci

test-agents: install agents
	tests/agents/offline.sh $(BIN)/pytest tests/agents --numprocesses auto --maxprocesses 4 -q

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# An installed package has its bytecode, which a checkout lacks under PYTHONDONTWRITEBYTECODE.
bench: install
	@$(BIN)/python -m compileall -q core detector proxy hooks audit cli
	$(BIN)/python -m tests.bench $(ONLY)

cluster: install
	tests/lab/cluster.sh up

test-cluster: install agents
	tests/lab/cluster.sh test

cluster-down:
	tests/lab/cluster.sh down

reference: .venv/installed
	$(BIN)/python scripts/write_cli_reference.py
	$(BIN)/python -m doublure_operator.generate
