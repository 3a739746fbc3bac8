# make              build the kit into output/
# make test         run the tests
# make test-slow    run the rest, which take longer: every theme and paper, PDF/UA, the tutorial, and further cases
# make test-firefox, make test-webkit  run the web tests in those browsers
# make lint         check style, types and layers
# make bench        measure speed; ONLY="book cold" picks benchmarks, and BOOK=rules.md times your own book
# make pictures     redraw the manual's pictures
# Each target first sets up .venv from the locked requirements.

NEW_ENOUGH = import sys; sys.exit(sys.version_info < (3, 11))
PYTHON ?= $(shell for name in python3 python3.14 python3.13 python3.12 python3.11 python; do \
	$$name -c '$(NEW_ENOUGH)' 2>/dev/null && echo $$name && break; done)
BIN = .venv/bin
INSTALL = $(BIN)/python -m pip install --quiet --disable-pip-version-check
# Tests start many processes, and each would otherwise compile the package where bytecode is turned off.
PYTEST = PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -n auto --dist worksteal

.PHONY: kit test test-slow test-firefox test-webkit lint bench pictures native

kit: .venv/build.installed native
	$(BIN)/rulepress build gunfight --out output

test: .venv/dev.installed native
	$(PYTEST) -m "not slow"

test-slow: .venv/dev.installed native
	$(PYTEST) -m slow

test-firefox: .venv/dev.installed .venv/firefox.installed native
	RULEPRESS_BROWSER=firefox PYTHONPATH=.venv/firefox $(PYTEST) --dist loadfile tests/web

test-webkit: .venv/dev.installed native
	RULEPRESS_BROWSER=webkit xvfb-run --auto-servernum $(BIN)/pytest tests/web/test_tables.py

lint: .venv/dev.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/dev.installed native
	$(BIN)/python benchmarks/run.py $(ONLY) $(if $(BOOK),--book "$(BOOK)")

pictures: .venv/dev.installed native
	$(BIN)/python docs/pictures/draw.py

native: .venv/build.installed
	@$(BIN)/python -m rulepress.press.weasy.native

.venv/dev.installed: requirements/dev.txt .venv/build.installed
	$(INSTALL) --requirement $<
	@touch $@

.venv/firefox.installed: requirements/firefox.txt .venv/dev.installed
	$(INSTALL) --no-deps --upgrade --target .venv/firefox --requirement $<
	@touch $@

.venv/build.installed: requirements/build.txt pyproject.toml | $(BIN)/pip
	$(INSTALL) --requirement $<
	$(INSTALL) --no-deps --no-build-isolation --editable .
	@touch $@

$(BIN)/pip:
	@test -n "$(PYTHON)" || { echo "rulepress needs Python 3.11 or newer, from https://www.python.org/downloads/" >&2; exit 1; }
	@$(PYTHON) -m venv .venv || { echo "On Debian or Ubuntu, run: sudo apt-get install python3-venv" >&2; exit 1; }
