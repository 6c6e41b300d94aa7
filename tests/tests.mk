# The targets that check carom: tests, lint, fuzzing and benchmarks.

.PHONY: deps checked cli-programs test check test-all test-unit test-cli test-checked \
	test-musl cross sanitize lint lint-text lint-warnings format oracle compat fuzz bench

PYTHON ?= python3

# Most of the compiler's time goes on the exact arithmetic that is inlined into every caller.
# Builds whose speed is not under test replace that attribute with a harmless one.
NO_FORCED_INLINE := -Dalways_inline=unused
QUICK := -Og $(NO_FORCED_INLINE)

UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/test_*.c))
UNIT_SUPPORT := $(patsubst %.c,$(BUILD)/%.o,$(filter-out tests/unit/test_%,$(wildcard tests/unit/*.c)))
# Each C file here is a small program that the shell tests drive carom with.
TEST_TOOLS := $(patsubst tests/cli/%.c,$(BUILD)/%,$(wildcard tests/cli/*.c))
CMOCKA_FLAGS = $(shell sh tests/support/cmocka.sh cflags)
CMOCKA_LIBS = $(shell sh tests/support/cmocka.sh libs)

deps:
	@CC="$(CC)" sh tests/support/cmocka.sh install

# With `make -j deps test`, nothing that needs cmocka may start before it is there.
$(BUILD)/tests/unit/%.o: tests/unit/%.c | $(filter deps,$(MAKECMDGOALS))
	@CC="$(CC)" sh tests/support/cmocka.sh check
	@mkdir -p $(@D)
	$(call step,CC)$(COMPILE) $(CMOCKA_FLAGS) -MMD -MP -c -o $@ $<

$(UNIT_TESTS): %: %.o $(UNIT_SUPPORT) $(OBJECTS)
	$(LINK) $(CMOCKA_LIBS)

$(TEST_TOOLS): $(BUILD)/%: $(BUILD)/tests/cli/%.o
	$(LINK)

$(BUILD)/print-quota: $(OBJECTS)

$(BUILD)/carom-short-of-memory: $(BUILD)/src/main.o $(BUILD)/tests/support/failing_memory.o \
		$(filter-out %/memory.o,$(OBJECTS))
	$(LINK)

# The slowest files start first, so that none is left to run alone at the end.
SLOW_TESTS := $(patsubst %,tests/cli/test_%.sh,pinball terminal pictures docs)
CLI_TESTS := $(SLOW_TESTS) $(filter-out $(SLOW_TESTS),$(wildcard tests/cli/test_*.sh))
CLI_PROGRAMS := $(BUILD)/carom $(BUILD)/carom-short-of-memory $(BUILD)/generate-completions \
	$(TEST_TOOLS)
RUN_TESTS = $(Q)TOOLS="$(TOOLS)" sh tests/support/run_tests.sh "$(BUILD)"

cli-programs: $(CLI_PROGRAMS)
	@:

# The build for working on carom: assertions on, and by default little optimisation and none
# across files, so that an edit costs one file's compilation.
CHECKED = BUILD=$(BUILD)/checked ASSERTIONS=on \
	$(if $(HAS_DEFAULT_FLAGS),CFLAGS="$(QUICK) -g1" STATIC=$(STATIC))

checked:
	$(Q)$(MAKE) cli-programs $(CHECKED)

test: all checked | $(filter deps,$(MAKECMDGOALS))
	$(Q)$(MAKE) test-all $(CHECKED)

check: test

test-all: $(UNIT_TESTS) $(CLI_PROGRAMS)
	$(RUN_TESTS) $(CLI_TESTS) $(UNIT_TESTS)

test-unit: $(UNIT_TESTS)
	$(RUN_TESTS) $(UNIT_TESTS)

# Linking with the default flags optimises the whole program again, so the tests of that build
# borrow their other programs from the checked one.
ifdef HAS_DEFAULT_FLAGS
test-cli: TOOLS = $(BUILD)/checked
test-cli: $(BUILD)/carom checked
else
test-cli: $(CLI_PROGRAMS)
endif

# ONLY=rows runs tests/cli/test_rows.sh alone.
test-cli:
	$(RUN_TESTS) $(if $(ONLY),$(ONLY:%=tests/cli/test_%.sh),$(CLI_TESTS))

# The same on the checked build, without waiting for the optimised one.
test-checked: checked
	$(Q)$(MAKE) $(if $(ONLY),test-cli,test-all) $(CHECKED)

test-musl:
	$(Q)$(MAKE) test-cli BUILD=$(BUILD)/musl CC=musl-gcc CFLAGS="$(QUICK)" STATIC=-static

# Compiles and links for other systems, with the headers that zig carries. Nothing is run.
ZIG ?= zig
CROSS_TARGETS ?= aarch64-macos x86_64-macos x86_64-freebsd aarch64-linux-musl

cross: $(CROSS_TARGETS:%=cross-%)

cross-%:
	$(Q)$(MAKE) all $(TEST_TOOLS:$(BUILD)/%=$(BUILD)/$*/%) BUILD=$(BUILD)/$* \
		CC="$(ZIG) cc -target $*" CFLAGS="-O0 -g0 -fno-sanitize=undefined $(NO_FORCED_INLINE) -Werror"

sanitize:
	$(MAKE) test-all BUILD=$(BUILD)/asan ASSERTIONS=on \
		CFLAGS="$(QUICK) -g1 -fsanitize=address,undefined -fno-sanitize-recover=all"
	$(MAKE) test-cli ONLY=threads BUILD=$(BUILD)/tsan ASSERTIONS=on \
		CFLAGS="$(QUICK) -g1 -fsanitize=thread"

C_FILES = $(shell find src tests completions -name '*.[ch]')
SCRIPTS = .ci/run $(wildcard completions/*.bash) $(shell find tests -name '*.sh')
STRICT_WARNINGS := -Werror -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes \
	-Wmissing-prototypes -Wcast-qual -Wformat=2 -Wundef -Wvla -Wwrite-strings

# How many states clang's static analyser may explore from one function. Its own default, 225000,
# takes several times as long, since most paths through exact arithmetic use up any budget.
ANALYZER_NODES ?= 30000

lint: lint-text lint-warnings $(addprefix tidy/,$(filter %.c,$(C_FILES)))

lint-text:
	clang-format --dry-run -Werror $(C_FILES)
	shellcheck -x $(SCRIPTS)
	sh tests/support/check_includes.sh

# Some warnings come from the optimiser, so the code as it is released is compiled in full.
lint-warnings:
	$(Q)$(MAKE) all BUILD=$(BUILD)/strict CFLAGS="-O2 $(STRICT_WARNINGS)"
	$(Q)$(CC) $(REQUIRED_FLAGS) $(WARNINGS) $(STRICT_WARNINGS) -fsyntax-only src/main.c $(SOURCES)

tidy/%: %
	$(call step,TIDY)clang-tidy --quiet $< -- $(REQUIRED_FLAGS) $(CMOCKA_FLAGS) \
		-fno-caret-diagnostics -Xclang -analyzer-config -Xclang max-nodes=$(ANALYZER_NODES)

format:
	clang-format -i $(C_FILES)

oracle: $(BUILD)/carom
	$(PYTHON) tests/oracle/run.py $(BUILD)/carom

# The releases that scripts may have been written against, oldest first, and their commits.
RELEASES := 1.0.0 1.1.0
COMMIT_1.0.0 := 857a9bb
COMMIT_1.1.0 := 4f686ed
RELEASED := $(BUILD)/released

$(RELEASED)/%/Makefile:
	$(Q)mkdir -p $(@D)
	$(Q)git archive -o $(@D).tar $(COMMIT_$*)
	$(Q)tar -C $(@D) -xmf $(@D).tar

# Only the answers matter to compat, so it does not wait for the optimiser. Static linking speeds up
# the thousands of starts.
$(RELEASED)/%/quick/carom: $(RELEASED)/%/Makefile
	$(Q)$(MAKE) -C $(<D) BUILD=quick CFLAGS="-O0 $(NO_FORCED_INLINE)" \
		LDFLAGS=$(call if_it_works,-static)

$(RELEASED)/%/build/carom: $(RELEASED)/%/Makefile
	$(Q)$(MAKE) -C $(<D) BUILD=build

compat: $(BUILD)/carom $(RELEASES:%=$(RELEASED)/%/quick/carom)
	$(PYTHON) tests/compat/run.py $^ $(SEED)

FUZZ_SECONDS ?= 600
FUZZ_TARGETS ?= $(patsubst tests/fuzz/fuzz_%.c,%,$(wildcard tests/fuzz/fuzz_*.c))

$(BUILD)/fuzz_%: $(BUILD)/tests/fuzz/fuzz_%.o $(OBJECTS)
	$(LINK) -fsanitize=fuzzer

fuzz:
	$(MAKE) $(FUZZ_TARGETS:%=$(BUILD)/fuzz/fuzz_%) BUILD=$(BUILD)/fuzz CC=clang ASSERTIONS=on \
		CFLAGS="$(QUICK) -g1 -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all"
	sh tests/fuzz/run.sh $(BUILD)/fuzz $(FUZZ_SECONDS) $(FUZZ_TARGETS)

bench: $(BUILD)/carom $(RELEASED)/$(lastword $(RELEASES))/build/carom
	$(PYTHON) tests/bench/run.py $^ $(BUILD)/bench $(ONLY)
