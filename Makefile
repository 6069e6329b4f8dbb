VERSION := $(strip $(shell cat .python-version))
PYTHON ?= python$(VERSION)
BIN := .venv/bin

.PHONY: demo test lint

demo: .venv/ready
	$(BIN)/python tools/pipeline.py --cfg configs/demo.yaml

test: .venv/ready
	$(BIN)/python -m pytest

lint: .venv/ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# Run, not looked up: pyenv leaves a stub on the PATH for versions that it cannot start.
.venv/python-$(VERSION):
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || { \
	    echo "This needs Python $(VERSION) with its venv module, and '$(PYTHON)' is not that."; \
	    echo "Install it with 'pyenv install $(VERSION)', 'uv python install $(VERSION)' or from python.org,"; \
	    echo "or name its place: make $(MAKECMDGOALS) PYTHON=/path/to/python$(VERSION)"; exit 1; } >&2
	$(PYTHON) -m venv --clear .venv
	touch $@

.venv/ready: pyproject.toml .venv/python-$(VERSION)
	$(BIN)/pip install --quiet --editable '.[export,dev]'
	touch $@
