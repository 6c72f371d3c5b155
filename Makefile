# `make demo` and `make test` each set up all that they need, in .venv.
# The first Python that onnxruntime has wheels for. On an Intel Mac they end at 3.13.
SUITS := import platform, sys; sys.exit(not 11 <= sys.version_info[1] <= 14 - (sys.platform + platform.machine() == "darwinx86_64"))
PYTHON ?= $(shell for each in python3 python3.13 python3.12 python3.11; do $$each -c '$(SUITS)' 2>/dev/null && echo $$each && break; done)
BIN := .venv/bin
# Without --prefer-binary, pip would compile a new release of OpenCV sooner than take an older wheel.
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --prefer-binary $(PINS:%=--constraint %)
LOWEST := .venv/lowest
LOWEST_TESTS := tests/dominoref/cli tests/dominoref/mqtt tests/dominoref/video tests/referee/messages tests/referee/tournaments \
  tests/referee/records/test_importing.py tests/releases tests/vision/sources tests/vision/test_photos.py tests/web/access tests/web/routes
PLATFORMS := x86_64-pc-windows-msvc aarch64-pc-windows-msvc x86_64-apple-darwin aarch64-apple-darwin aarch64-manylinux_2_36
TEST_TOOLS := chromium-headless-shell gcc gcc-avr avr-libc binutils-avr libsimavr-dev libelf-dev mosquitto mosquitto-clients poppler-utils

.PHONY: demo test lint benchmarks browsers lowest platforms tools

demo: .venv/product
	$(BIN)/dominoref demo $(ARGS)

# Many tests start the program afresh, so it is compiled first. Many wait for a browser, so three share two cores.
test: tools lint
	$(BIN)/python -m compileall -q dominoref firmware_bridge referee vision web
	$(BIN)/pytest --numprocesses 3 --dist loadfile $(ARGS)

lint: .venv/tests
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

benchmarks: .venv/tests
	$(BIN)/python -m benchmarks $(ARGS)

# The main pages in Firefox and WebKit. It needs geckodriver, and Debian's firefox-esr, webkit2gtk-driver and xvfb.
browsers: .venv/tests
	$(INSTALL) selenium
	xvfb-run --auto-servernum $(BIN)/pytest tests/web/other_browsers.py $(ARGS)

# Installs the lowest versions that pyproject.toml allows, referees a video with them, and runs the tests that use them most.
lowest: .venv/tests
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python $(LOWEST)
	$(BIN)/uv pip install --quiet --python $(LOWEST) --resolution lowest-direct --only-binary :all: --editable .
	$(LOWEST)/bin/python -m dominoref.simulator block --seeds 1 --film $(LOWEST)/game.mp4
	$(LOWEST)/bin/dominoref referee $(LOWEST)/game.mp4 --variant block
	$(BIN)/uv pip install --quiet --python $(LOWEST) pytest hypothesis psutil axe-playwright-python
	$(LOWEST)/bin/pytest $(or $(ARGS),$(LOWEST_TESTS))

# Fails unless every dependency has a wheel for Windows, both kinds of Mac and 64-bit Raspberry Pi OS.
platforms: .venv/tests
	for platform in $(PLATFORMS); do for python in 3.11 3.13; do echo "$$platform, Python $$python"; \
	  $(BIN)/uv pip compile pyproject.toml --quiet --only-binary :all: --python-platform $$platform --python-version $$python \
	  >/dev/null || exit; done; done

# The browser, broker, compilers and simulator that the tests drive. Root installs them; anyone else is told how.
tools:
	@{ command -v chromium-headless-shell || command -v chromium || command -v chromium-browser || command -v google-chrome; } >/dev/null \
	  && command -v avr-gcc >/dev/null && command -v pdftoppm >/dev/null \
	  && PATH="$$PATH:/usr/sbin" command -v mosquitto >/dev/null && command -v mosquitto_sub >/dev/null \
	  && printf '#include <simavr/sim_avr.h>\n#include <libelf.h>\n' | cc -E - >/dev/null 2>&1 \
	  && echo '#include <avr/io.h>' | avr-gcc -mmcu=atmega328p -E - >/dev/null 2>&1 \
	  || if [ "$$(id -u)" = 0 ] && command -v apt-get >/dev/null; then \
	    apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends $(TEST_TOOLS); \
	  else echo "The tests need these tools: sudo apt-get install $(TEST_TOOLS)" >&2; exit 1; fi

$(BIN)/python:
	$(if $(PYTHON),,$(error dominoref needs Python 3.11, 3.12 or 3.13: see docs/installing.md))
	$(PYTHON) -m venv .venv

.venv/product: pyproject.toml | $(BIN)/python
	$(INSTALL) --editable .
	@touch $@

.venv/tests: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable '.[test]'
	@touch $@ .venv/product
