PYTHON ?= python$(shell cat .python-version)
BIN := .venv/bin
INSTALLED := .venv/installed

.PHONY: bench demo test kafka

demo: $(INSTALLED)
	$(BIN)/snaps-rt demo

test: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest --numprocesses 2 --dist loadgroup

bench:
	@$(MAKE) --no-print-directory -f benchmarks/Makefile

kafka:
	$(PYTHON) deploy/kafka/broker.py

$(INSTALLED): .python-version pyproject.toml requirements-dev.txt
	$(PYTHON) -m venv --clear .venv
	$(BIN)/pip install --quiet -r requirements-dev.txt -e .
	touch $@
