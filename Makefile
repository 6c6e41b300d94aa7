# `make` builds build/carom. README.md describes the other targets.

prefix ?= /usr/local
PREFIX ?= $(prefix)
bindir ?= $(PREFIX)/bin
datadir ?= $(PREFIX)/share
mandir ?= $(datadir)/man
BUILD ?= build

# A step prints a short line: with V=1 its command instead, and with -s nothing.
MAKEFLAGS += --no-print-directory
IS_SILENT := $(findstring s,$(filter-out --%,$(firstword -$(MAKEFLAGS))))
Q := $(if $(filter 1,$(V)),,@)
step = $(if $(Q),@$(if $(IS_SILENT),,echo '$(1) $@';))

# Use every core unless -j says otherwise. Several goals, as in `make clean all`, may count on
# being made in order, so they are left alone.
CORES := $(shell nproc 2>/dev/null || getconf _NPROCESSORS_ONLN 2>/dev/null || echo 1)
ifeq ($(MAKELEVEL)$(word 2,$(filter-out deps,$(MAKECMDGOALS))),0)
MAKEFLAGS += -j$(CORES)
endif

# Where the toolchain can, the default build inlines across files, which speeds up streams, and
# links statically, which speeds up the start. Setting CFLAGS turns both off.
if_it_works = $(shell trial=$$(mktemp) && echo 'int main(void) { return 0; }' | \
	$(CC) -Werror $(1) -x c - -o $$trial 2>/dev/null && ($$trial) 2>/dev/null && echo $(1); \
	rm -f $$trial)
ifeq ($(origin CFLAGS),undefined)
CFLAGS := -O2 $(call if_it_works,-flto=auto)
STATIC := $(call if_it_works,-static-pie)
HAS_DEFAULT_FLAGS := yes
endif

VERSION := $(shell sed -n 's/^.define CAROM_VERSION "\(.*\)"/\1/p' src/cli/cli.h)

# Linux hides its interfaces from strict C11 unless they are asked for. macOS and the BSDs show
# them all unless a standard is named, so none is.
REQUIRED_FLAGS := -std=c11 -D_GNU_SOURCE -Isrc -pthread -fno-math-errno
# The double-double arithmetic needs every operation rounded as it is written. double_double.h
# refuses what the compiler owns up to; these flags also do harm unannounced, or when linking.
LOOSE_MATH = $(filter -Ofast -ffast-math -funsafe-math-optimizations -fassociative-math \
	-freciprocal-math -ffinite-math-only -ffp-model=fast,$(CC) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS))
STRICT_MATH = $(if $(LOOSE_MATH),$(error $(LOOSE_MATH) would change carom's results; \
	leave it out, and use -O2 or -O3),-ffp-contract=off)
WARNINGS := -Wall -Wextra -Wno-missing-field-initializers
# The tests build with ASSERTIONS=on, in a folder of their own.
ASSERT_FLAG := $(if $(ASSERTIONS),,-DNDEBUG)
COMPILE = $(CC) $(REQUIRED_FLAGS) $(ASSERT_FLAG) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) $(STRICT_MATH)
LINK = $(call step,LD)$(COMPILE) $(LDFLAGS) -o $@ $(filter %.o,$^) -lm

SOURCES := $(wildcard src/*/*.c src/*/*/*.c)
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o)
MAN1_PAGES := $(wildcard man/*.1)
MAN7_PAGES := $(wildcard man/*.7)

.PHONY: all install uninstall completions dist clean distclean
.SECONDARY:

all: $(BUILD)/carom

$(BUILD)/carom: $(BUILD)/src/main.o $(OBJECTS)
	$(LINK) $(STATIC)

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(call step,CC)$(COMPILE) -MMD -MP -c -o $@ $<

BIN_DIR = $(DESTDIR)$(bindir)
MAN1_DIR = $(DESTDIR)$(mandir)/man1
MAN7_DIR = $(DESTDIR)$(mandir)/man7
BASH_DIR = $(DESTDIR)$(datadir)/bash-completion/completions
ZSH_DIR = $(DESTDIR)$(datadir)/zsh/site-functions
FISH_DIR = $(DESTDIR)$(datadir)/fish/vendor_completions.d

install: $(BUILD)/carom
	mkdir -p "$(BIN_DIR)" "$(MAN1_DIR)" "$(MAN7_DIR)" "$(BASH_DIR)" "$(ZSH_DIR)" "$(FISH_DIR)"
	install -m 755 $(BUILD)/carom "$(BIN_DIR)/carom"
	install -m 644 $(MAN1_PAGES) "$(MAN1_DIR)"
	install -m 644 $(MAN7_PAGES) "$(MAN7_DIR)"
	install -m 644 completions/carom.bash "$(BASH_DIR)/carom"
	install -m 644 completions/_carom "$(ZSH_DIR)/_carom"
	install -m 644 completions/carom.fish "$(FISH_DIR)/carom.fish"

uninstall:
	rm -f "$(BIN_DIR)/carom" "$(BASH_DIR)/carom" "$(ZSH_DIR)/_carom" "$(FISH_DIR)/carom.fish"
	for page in $(notdir $(MAN1_PAGES)); do rm -f "$(MAN1_DIR)/$$page"; done
	for page in $(notdir $(MAN7_PAGES)); do rm -f "$(MAN7_DIR)/$$page"; done

$(BUILD)/generate-completions: $(patsubst %.c,$(BUILD)/%.o,$(wildcard completions/*.c)) $(OBJECTS)
	$(LINK)

completions: $(BUILD)/generate-completions
	$< bash > completions/carom.bash
	$< zsh > completions/_carom
	$< fish > completions/carom.fish

dist:
	rm -rf $(BUILD)/carom-$(VERSION)
	mkdir -p $(BUILD)/carom-$(VERSION)
	cp -R src man tests completions Makefile README.md .ci .clang-format .clang-tidy \
		$(BUILD)/carom-$(VERSION)
	tar -C $(BUILD) --exclude __pycache__ -czf $(BUILD)/carom-$(VERSION).tar.gz carom-$(VERSION)
	rm -rf $(BUILD)/carom-$(VERSION)

clean distclean:
	rm -rf $(BUILD)

include tests/tests.mk
-include $(patsubst %.c,$(BUILD)/%.d,$(SOURCES) $(wildcard src/*.c completions/*.c tests/*/*.c))
