PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
# Each lecture is gone through at one width only. Other tests: make test-firefox FLAGS=tests/browser/test_sharing.py
IN_FIREFOX := playground lectures lecture_editor own_slides handout presenter figures upload trees_page bayes_page
FIREFOX_TESTS := $(IN_FIREFOX:%=tests/browser/test_%.py) -k "not (every_step and not 1366)"

.PHONY: run test test-firefox lint bench

run: .venv/.run
	$(BIN)/python -m streamlit run app.py $(FLAGS)

test: .venv/.test
	$(BIN)/python -m pytest -n 2 --dist worksteal $(FLAGS)

test-firefox: .venv/.firefox
	PYTHONPATH=.venv/firefox $(BIN)/python -m pytest --firefox $(or $(FLAGS),$(FIREFOX_TESTS))

lint: .venv/.lint node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	npx --no biome ci
	$(BIN)/mypy
	npx --no -- tsc
	$(BIN)/lint-imports

bench: .venv/.test
	$(BIN)/python -m benchmarks $(FLAGS)

.venv/.run: requirements.txt
	@$(PYTHON) -c "import sys; sys.version_info >= (3, 11) or sys.exit('Python 3.11 or newer is needed: try make PYTHON=python3.12')"
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet "pip>=25.1" -r requirements.txt
	@touch $@

.venv/.test: .venv/.run pyproject.toml
	$(BIN)/python -m pip install --quiet --group test
	@touch $@

.venv/.lint: .venv/.test
	$(BIN)/python -m pip install --quiet --group lint
	@touch $@

.venv/.colab: .venv/.run pyproject.toml
	$(PYTHON) -m venv --without-pip .venv/colab
	$(BIN)/python -m pip --python .venv/colab install --quiet --group colab
	@touch $@

.venv/.firefox: .venv/.test
	$(BIN)/python -m pip install --quiet --upgrade --target .venv/firefox --group firefox
	@touch $@

node_modules/.package-lock.json: package.json
	npm install --no-package-lock --no-audit --no-fund
	@touch $@
