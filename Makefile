PYTHON ?= python3
UV := $(or $(shell command -v uv),.tools/bin/uv)
INSTALLED := .venv/installed
# Every command and task is a new process, so bytecode is compiled now if Python is told not to keep it later.
PIP_INSTALL := $(UV) pip install --python .venv $(if $(PYTHONDONTWRITEBYTECODE),--compile-bytecode)
EXTENSION := integrations/vscode

.PHONY: setup demo test lint bench vsix check-extension test-editor test-keycloak test-torch

setup: $(INSTALLED) $(if $(TORCH),.venv/torch-$(TORCH))

demo: setup
	PATH="$(CURDIR)/.venv/bin:$$PATH" bash examples/demo.sh

test: setup
	.venv/bin/python -m pytest --numprocesses 2 --dist loadgroup --no-loadscope-reorder

lint: setup
	.venv/bin/ruff check
	.venv/bin/ruff format --check
	.venv/bin/mypy
	.venv/bin/lint-imports

vsix: $(EXTENSION)/node_modules/.package-lock.json
	mkdir -p dist
	npm --prefix $(EXTENSION) run package -- --out "$(CURDIR)/dist/sourcebook.vsix"

# Its lint, its types and its unit tests.
check-extension: $(EXTENSION)/node_modules/.package-lock.json
	npm --prefix $(EXTENSION) run lint
	npm --prefix $(EXTENSION) test

# These two take minutes, and need Chromium: the first also code-server, and the second Java 17 and Maven.
test-editor: setup vsix
	.venv/bin/python -m pytest -m editor tests/editor

test-keycloak: setup
	.venv/bin/python -m pytest -m keycloak tests/keycloak

# It needs the extra: `make test-torch TORCH=cpu`.
test-torch: setup
	.venv/bin/python -m pytest -m torch tests/models

$(EXTENSION)/node_modules/.package-lock.json: $(EXTENSION)/package-lock.json
	npm --prefix $(EXTENSION) ci --ignore-scripts

# `make bench CORPUS=records.jsonl BENCH="--pdfs folder"`; see `python -m benchmarks.speed --help`.
bench: setup benchmarks/peers/.venv/installed
	.venv/bin/python -m benchmarks.speed "$(or $(CORPUS),$(error Name a .jsonl file of records: make bench CORPUS=FILE))" $(BENCH)

benchmarks/peers/.venv/installed: benchmarks/peers/requirements.txt | $(UV)
	$(UV) venv --clear --python .venv/bin/python $(@D)
	$(UV) pip install --python $(@D) --compile-bytecode -r $<
	touch $@

$(INSTALLED): requirements.txt pyproject.toml | $(UV)
	test -x .venv/bin/python || $(UV) venv .venv
	.venv/bin/python .ci/supported.py
	$(PIP_INSTALL) -r requirements.txt -e .
	.venv/bin/python -m compileall -q include
	touch $@

# The extra `torch`. TORCH names its build: cpu, auto (for this machine's GPU), one such as cu130, or pypi.
.venv/torch-%: requirements-torch.txt $(INSTALLED)
	$(PIP_INSTALL) $(if $(filter-out pypi,$*),--torch-backend $*) --reinstall-package torch -c requirements.txt -r $<
	rm -f .venv/torch-*
	touch $@

# Debian's Python makes no venv until python3-venv is installed, but its pip may be there.
.tools/bin/uv:
	($(PYTHON) -m venv .tools && .tools/bin/pip install --quiet uv) || $(PYTHON) -m pip install --upgrade --target .tools uv

# The secrets of docker-compose.yaml. They are made once, since the databases keep their first passwords.
.env:
	umask 077 && $(PYTHON) -c 'import base64, secrets; \
	names = "ADMIN_PASSWORD SERVICE_PASSWORD POSTGRES_PASSWORD REDIS_PASSWORD NEO4J_PASSWORD QDRANT_KEY API_KEY JWT_KEY"; \
	print(*(name + "=" + secrets.token_hex(32) for name in names.split()), sep="\n"); \
	print("FERNET_KEY=" + base64.urlsafe_b64encode(secrets.token_bytes(32)).decode())' > .env.partial
	mv .env.partial .env
