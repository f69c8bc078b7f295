# Targets that need real data find it through OTB_ROOT; see docs/development.md for the other variables.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
OTBRUN := $(BIN)/otbrun

# For `reproduce`. CURVES, a folder of the MATLAB toolkit's saved curves, adds its trackers to the plots.
OUT ?= build/reproduction
SEEDS ?= 3
CURVES ?=
PAPERS := tpt apt mpt cpt cvt
BOXES = $(addprefix "$(OUT)"/boxes/,$(1))
RIVALS = $(if $(CURVES),"$(CURVES)")
comma := ,

.PHONY: install demo test lint regress baseline reproduce results bench
.DELETE_ON_ERROR:

install: $(VENV)/.installed

$(VENV)/.installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/uv pip install --quiet --compile-bytecode --python $(BIN)/python --editable ".[dev]"
	$(BIN)/python -m compileall -q otbrun
	touch $@

demo: install
	$(OTBRUN) demo

test: install
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal -ra

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

regress: install
	rm -rf build/regress
	$(OTBRUN) track tpt cpt tpcf --set ci --out build/regress
	$(OTBRUN) track cvt apt mpt --set ci --repeats 4 --out build/regress
	$(OTBRUN) eval build/regress --set ci --by overall --baseline results/baseline.json

baseline: install
	rm -rf build/baseline
	$(OTBRUN) track $(PAPERS) --set ci --repeats 16 --out build/baseline
	$(OTBRUN) track tpcf --set ci --out build/baseline
	$(OTBRUN) eval build/baseline --set ci --format json > build/baseline.json
	mv build/baseline.json results/baseline.json

reproduce: install
	$(OTBRUN) track $(PAPERS) --repeats $(SEEDS) --out "$(OUT)/boxes"
	$(OTBRUN) eval $(call BOXES,$(PAPERS)) --published --format markdown > "$(OUT)/papers.md"
	$(OTBRUN) plot $(call BOXES,tpt cvt) $(RIVALS) --top 11 --figure overall,attributes --format svg \
		--out "$(OUT)/overall"
	$(OTBRUN) eval $(call BOXES,tpt apt mpt cpt) --by overall,target --format markdown > "$(OUT)/pooling.md"
	$(OTBRUN) plot $(call BOXES,tpt apt mpt cpt) $(RIVALS) --figure overall --format svg --out "$(OUT)/pooling" \
		--trackers tpt,apt,mpt,cpt$(if $(CURVES),$(comma)Struck$(comma)SCM)
	for metric in mean_error mean_overlap; do \
		$(OTBRUN) eval $(call BOXES,$(PAPERS)) --by target --metric $$metric --format markdown \
			> "$(OUT)/voting_$$metric.md" || exit; \
	done
	$(OTBRUN) plot $(call BOXES,cvt tpt) --figure frames --format svg --out "$(OUT)/voting"

# Everything under results/reference. Run it on a quiet machine: the records hold each tracker's speed.
results: override OUT := results/reference
results: reproduce
	$(OTBRUN) track tpcf csrt kcf --out $(OUT)/boxes
	$(OTBRUN) track mil --repeats $(SEEDS) --out $(OUT)/boxes
	$(OTBRUN) eval $(OUT)/boxes --by overall,attribute,target --format markdown > $(OUT)/README.md
	$(OTBRUN) plot $(OUT)/boxes --figure overall,heatmap,speed --format png --out $(OUT)

bench: install
	for script in benchmarks/*_speed.py; do $(BIN)/python $$script || exit; done
