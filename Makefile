# Targets that need real data find it through OTB_ROOT; see docs/development.md for the other variables.
PYTHON ?= python$(shell cat .python-version)
VENV ?= .venv
BIN := $(VENV)/bin
OTBRUN := $(BIN)/otbrun

# For `reproduce`. CURVES, a folder of the MATLAB toolkit's saved curves, adds its trackers to the plots.
OUT ?= build/reproduction
SEEDS ?= 3
CURVES ?=
PAPERS := tpt apt mpt cpt cvt
FILTERS := tpcf tpnet
BOXES ?= $(OUT)/boxes
RIVALS = $(if $(CURVES),"$(CURVES)")
comma := ,

# For `results`.
REFERENCE := results/reference
PUBLISHED := ECO-HC,SCM,Struck,ASLA
UNSEEN := Basketball,Bolt,Boy,Car4,CarScale,Coke,David3,Dog1,FaceOcc1,FaceOcc2,Football,Ironman,Lemming
UNSEEN := $(UNSEEN),Liquor,Matrix,MountainBike,Shaking,Singer1,Singer2,Skating1,Soccer,Sylvester,Tiger1,Tiger2
SEEN := CarDark,Couple,Crossing,David,Deer,Football1,Freeman1,Girl,Jogging,Jumping,MotorRolling,Skiing
SEEN := $(SEEN),Subway,Suv,Walking2,Woman

.PHONY: install demo test lint regress baseline reproduce papers results bench
.DELETE_ON_ERROR:

install: $(VENV)/.installed

$(VENV)/.installed: pyproject.toml .python-version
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
	$(OTBRUN) track tpt cpt $(FILTERS) --set ci --out build/regress
	$(OTBRUN) track cvt apt mpt --set ci --repeats 4 --out build/regress
	$(OTBRUN) eval build/regress --set ci --by overall --baseline results/baseline.json

baseline: install
	rm -rf build/baseline
	$(OTBRUN) track $(PAPERS) --set ci --repeats 16 --out build/baseline
	$(OTBRUN) track $(FILTERS) --set ci --out build/baseline
	$(OTBRUN) eval build/baseline --set ci --format json > build/baseline.json
	mv build/baseline.json results/baseline.json

reproduce: install
	$(OTBRUN) track $(PAPERS) --repeats $(SEEDS) --out "$(BOXES)"
	$(MAKE) papers

# The papers' tables and figures, from BOXES.
papers: install
	$(OTBRUN) eval "$(BOXES)" --trackers tpt,apt,mpt,cpt,cvt --published --format markdown > "$(OUT)/papers.md"
	$(OTBRUN) plot --force "$(BOXES)" $(RIVALS) $(SELECTION) --top 11 --figure overall,grid --format svg --out "$(OUT)/overall"
	$(OTBRUN) plot --force "$(BOXES)" $(RIVALS) $(SELECTION) --figure overall --format svg --out "$(OUT)/pooling" \
		--trackers tpt,apt,mpt,cpt$(if $(CURVES),$(comma)Struck$(comma)SCM)
	$(OTBRUN) eval "$(BOXES)" $(VOTING) --trackers cvt --by target --format markdown > "$(OUT)/voting.md"
	$(OTBRUN) plot --force "$(BOXES)" $(VOTING) --trackers cvt,tpt --figure frames --format svg --out "$(OUT)/voting"

# All of results/reference but its boxes. Run it on a quiet machine, as it times the trackers.
results: ON_TRUTH = $(REFERENCE)/boxes.zip --data "$(or $(OTB_TRUTH),$(OTB_ROOT))"
results: install
	$(MAKE) papers OUT=$(REFERENCE) BOXES=$(REFERENCE)/boxes.zip OTB_ROOT="$(or $(OTB_TRUTH),$(OTB_ROOT))" \
		SELECTION="--seq $(SEEN),$(UNSEEN)" VOTING="--seq CarDark,Deer,FaceOcc2,Girl,Singer1,Woman"
	$(OTBRUN) eval $(ON_TRUTH) --published --trackers tpt,apt,mpt,cpt,cvt,csrt,kcf,$(PUBLISHED) \
		--by overall,attribute,target --format markdown > $(REFERENCE)/41-targets.md
	$(OTBRUN) eval $(ON_TRUTH) --published --trackers tpt,apt,mpt,cpt,cvt,csrt,kcf,$(PUBLISHED) --seq $(UNSEEN) \
		--by overall --format markdown > $(REFERENCE)/24-unseen.md
	$(OTBRUN) plot --force $(ON_TRUTH) --figure overall,heatmap --format png --out $(REFERENCE)
	rm -rf build/results
	$(OTBRUN) track $(FILTERS) csrt tpt cvt --seq $(SEEN) --out build/results
	$(OTBRUN) eval build/results --trackers tpcf,tpnet,csrt --by overall,target --format markdown \
		--columns auc,auc_interval,auc_difference,precision > $(REFERENCE)/17-targets.md
	$(OTBRUN) eval build/results --by overall --columns fps --format markdown > $(REFERENCE)/speeds.md

bench: install
	for script in benchmarks/*_speed.py; do $(BIN)/python $$script || exit; done
