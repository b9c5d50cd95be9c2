# Each target installs what it needs into .venv. PYTHON may name any Python from 3.11 to 3.14.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -r requirements.txt
# The seed fixes the order of sets, so that a failure can be repeated.
PYTEST := PYTHONHASHSEED=$${PYTHONHASHSEED:-0} $(BIN)/python -m pytest -q -n auto --maxprocesses 4 --dist worksteal

.PHONY: demo run test test-slow check bench soak pictures words

demo: .venv/.demo
	@$(BIN)/python -m bot demo

run: .venv/.run
	@$(BIN)/python -m bot

test: .venv/.dev
	$(PYTEST) -m "not slow"

test-slow: .venv/.dev
	$(PYTEST) -m slow

check: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.dev
	$(BIN)/python -m tests.load.bench

soak: .venv/.dev
	$(BIN)/python -m tests.load.soak
	MONKEY_SEEDS=3-14 MONKEY_STEPS=300 $(BIN)/python -m pytest -q -rP --show-capture=stdout -n auto --maxprocesses 4 tests/monkey

pictures: .venv/.dev
	$(BIN)/python -m tests.pictures

# Brings each catalogue's list of sentences up to date with the source.
words: .venv/.dev
	$(BIN)/pybabel -q extract -k _n:1,2 -c Translators --add-location=file --sort-by-file --msgid-bugs-address=" " \
		-o .venv/words.pot bot render rules
	for po in bot/words/catalogues/*.po; do \
		$(BIN)/pybabel -q update -i .venv/words.pot -o $$po -l $$(basename $$po .po) --no-wrap \
			--no-fuzzy-matching --ignore-obsolete --ignore-pot-creation-date || exit; \
	done

# Made from outside the checkout, so that pyenv does not insist on the hosts' .python-version.
.venv/pyvenv.cfg:
	@cd / && $(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or newer is needed. Name one, as in: make PYTHON=python3.12")'
	cd / && $(PYTHON) -m venv "$(CURDIR)/.venv"

.venv/.run: requirements.txt | .venv/pyvenv.cfg
	$(INSTALL)
	@touch $@

.venv/.demo .venv/.dev: .venv/.%: requirements.txt pyproject.toml | .venv/pyvenv.cfg
	$(INSTALL) --editable ".[$*]"
	@touch $@
