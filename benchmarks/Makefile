# Run from the top of the checkout, by `make bench`. Tables go to standard output.
#
#   DATA     a folder of sets; without it, two are simulated
#   ONLY     which benchmarks to run, such as ONLY="ingest queries"
#   SCALE    how many certificates `scale` simulates

PYTHON ?= python$(shell cat .python-version)
WORK := build/bench
BIN := $(WORK)/venv/bin
SIMULATED := $(WORK)/sets/small $(WORK)/sets/large
SIZE_small := 12000
SIZE_large := 60000
ONLY ?= ingest queries service doors drawing accuracy paper_tables matching anonymise shapes scale
SCALE ?= 2500000

SETS := $(if $(DATA),$(patsubst %/truth.csv.gz,%,$(wildcard $(DATA)/*/truth.csv.gz)),$(SIMULATED))
ifeq ($(SETS),)
$(error no folder in $(DATA) holds a truth.csv.gz)
endif
BY_SIZE = $(dir $(shell ls -S $(SETS:=/certificates.jsonl.gz)))
LARGEST = $(firstword $(BY_SIZE))
# The baselines compare pairs of namesakes, whose number grows with the square of a set's size.
SMALL = $(or $(dir $(shell find $(SETS:=/certificates.jsonl.gz) -size -2048k)),$(lastword $(BY_SIZE)))

ARGUMENTS_ingest = $(SETS)
ARGUMENTS_queries = $(LARGEST)
ARGUMENTS_service = $(LARGEST)
ARGUMENTS_doors = $(lastword $(BY_SIZE)) $(LARGEST)
ARGUMENTS_accuracy = $(SETS)
ARGUMENTS_paper_tables = $(SMALL)
ARGUMENTS_matching = $(addprefix --flat ,$(wildcard $(DATA)/flat))
ARGUMENTS_anonymise = $(SMALL)
ARGUMENTS_shapes = $(LARGEST)
ARGUMENTS_scale = --simulate $(SCALE)

# Stores go beside the checkout, as the system's temporary folder may be in memory.
export TMPDIR := $(abspath $(WORK)/scratch)
$(shell mkdir -p $(TMPDIR))

.NOTPARALLEL:
.PHONY: all install $(ONLY)

all: $(ONLY)

$(ONLY): install $(if $(DATA),,$(SIMULATED))
	@$(BIN)/python -m benchmarks.$@ $(ARGUMENTS_$@)

# The wheel is built from an sdist, so nothing left by an earlier build can get into it.
install: $(WORK)/tools
	@rm -rf $(WORK)/dist
	@$(BIN)/python -m build --no-isolation --outdir $(WORK)/dist > $(WORK)/build.log 2>&1 \
		|| { tail -n 30 $(WORK)/build.log >&2; exit 1; }
	@$(BIN)/pip install --quiet --force-reinstall --no-deps $(WORK)/dist/*.whl

# The pins include what the package itself depends on.
$(WORK)/tools: benchmarks/requirements.txt .python-version requirements-dev.txt pyproject.toml
	@$(PYTHON) -m venv --clear $(WORK)/venv
	@$(BIN)/pip install --quiet --upgrade setuptools -r requirements-dev.txt -r $<
	@touch $@

$(SIMULATED): | install
	@$(BIN)/snaps-rt simulate --out $@ --certificates $(SIZE_$(@F))
