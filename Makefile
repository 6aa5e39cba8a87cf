# A short front for Meson. Each target first installs the packages that it is missing.

BUILD ?= build
PREFIX ?= /usr/local
# Debian's interpreter, which sees Debian's Python packages whatever else is on the PATH.
PYTHON ?= /usr/bin/python3

# Recipes and scripts read these from the environment, so that paths may hold spaces and quotes.
export BUILD PREFIX DESTDIR PYTHON
# Ninja runs its own jobs, and the targets share one build folder.
.NOTPARALLEL:
.PHONY: all direct3d demo test lintable lint format docs install deb clean
.PHONY: bench endurance fuzz piglit programs history shaders

CHECKED = -Dtests=true -Dwerror=true -Ddirect3d=enabled
MEASURE = @scripts/with-xvfb "$$PYTHON" -m

all:
	@scripts/install-packages build
	@scripts/build
	@echo "Built $$BUILD/stage/bin/drawscope"

direct3d:
	@scripts/install-packages build direct3d
	@scripts/build -Ddirect3d=enabled

demo: all
	@scripts/demo

test:
	@scripts/install-packages build direct3d display test
	@scripts/test $(CHECKED)

lintable:
	@scripts/install-packages build direct3d display test format lint
	@scripts/build $(CHECKED) -Dbench=true

lint: lintable
	@scripts/lint

format: all
	@scripts/install-packages format
	git ls-files -z '*.c' '*.cpp' '*.h' | xargs -0 clang-format -i
	npm --prefix web run --silent format

docs: all
	"$$BUILD/src/counters/counters-page" --write docs/counters.md

# PARTS chooses among: calls memory depth frame vulkan-calls vulkan-memory vulkan-mapped
# vulkan-frame d3d d3d-capture bottlenecks profile counters debugger page live shader scale.
bench:
	@scripts/install-packages build direct3d display bench
	@scripts/build -Dbench=true -Ddirect3d=enabled
	$(MEASURE) bench.speed $(PARTS)

# PARTS chooses among: kills disk captures queries races privacy. OPTIONS=--help lists the counts.
endurance:
	@scripts/install-packages build direct3d display test
	@scripts/build -Dtests=true -Dbench=true -Ddirect3d=enabled
	$(MEASURE) bench.endurance $(PARTS) $(OPTIONS)

# OPTIONS=--help lists the options of each.
piglit programs history:
	@scripts/install-packages build display $(@:history=programs)
	@scripts/build -Dbench=true
	$(MEASURE) bench.conformance.$@ $(OPTIONS)

shaders:
	@scripts/install-packages build display piglit programs
	@scripts/build -Dbench=true
	$(MEASURE) bench.conformance.shaders $(OPTIONS)

# OPTIONS=--help lists the options.
fuzz:
	@scripts/install-packages build test fuzz
	@scripts/build-fuzzer
	@"$$PYTHON" -m bench.fuzz $(OPTIONS)

install: all
	@scripts/install

deb:
	@scripts/install-packages build deb
	@scripts/build -Ddirect3d=enabled
	@scripts/deb

clean:
	rm -rf -- "$$BUILD" .mypy_cache .pytest_cache web/node_modules
