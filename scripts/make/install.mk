PREFIX ?= /usr/local
DIST_FOLDER ?= .
DISTRIBUTED := Makefile README.md LICENSE .ci .clang-format .clang-tidy .gitignore \
               bench integrators report scripts tests docs
MANUAL := LICENSE $(wildcard docs/*) integrators/plugins/example.c
EXAMPLE_RULES := $(wildcard integrators/examples/*.rule)
LICENCES := $(wildcard scripts/licences/*)
PART_NAMES := tree-sitter tree-sitter-c-sharp tree-sitter-gdscript
INSTALLED := bin/jumpbench include/jumpbench.h lib/pkgconfig/jumpbench.pc share/man/man1/jumpbench.1 \
             share/bash-completion/completions/jumpbench $(addprefix share/doc/jumpbench/,$(notdir $(MANUAL))) \
             $(addprefix share/doc/jumpbench/examples/,$(notdir $(EXAMPLE_RULES))) \
             $(addprefix share/doc/jumpbench/licences/,$(notdir $(LICENCES)) $(PART_NAMES:=.txt))

# Through the environment, so that a path keeps its spaces and quotes.
install uninstall: export INSTALL_ROOT = $(DESTDIR)$(PREFIX)
install: export INSTALL_PREFIX = $(PREFIX)

.PHONY: install uninstall dist
install: $(BUILD)/jumpbench $(BUILD)/jumpbench.1 $(BUILD)/jumpbench.bash
	install -D -m 755 $(BUILD)/jumpbench "$$INSTALL_ROOT/bin/jumpbench"
	install -D -m 644 integrators/jumpbench.h "$$INSTALL_ROOT/include/jumpbench.h"
	install -D -m 644 $(BUILD)/jumpbench.1 "$$INSTALL_ROOT/share/man/man1/jumpbench.1"
	install -D -m 644 $(BUILD)/jumpbench.bash "$$INSTALL_ROOT/share/bash-completion/completions/jumpbench"
	install -D -m 644 -t "$$INSTALL_ROOT/share/doc/jumpbench" $(MANUAL)
	install -D -m 644 -t "$$INSTALL_ROOT/share/doc/jumpbench/examples" $(EXAMPLE_RULES)
	install -D -m 644 -t "$$INSTALL_ROOT/share/doc/jumpbench/licences" $(LICENCES)
	for part in $(if $(HAS_PARTS),$(PART_NAMES)); do \
	    install -m 644 $(PARTS)/$$part/LICENSE "$$INSTALL_ROOT/share/doc/jumpbench/licences/$$part.txt" || exit; done
	printf '%s\n' "prefix=$$(printf %s "$$INSTALL_PREFIX" | sed 's/[^[:alnum:]/._+-]/\\&/g')" \
	    'includedir=$${prefix}/include' '' 'Name: jumpbench' 'Version: $(VERSION)' \
	    'Description: The jumpbench plugin interface' 'Cflags: -I$${includedir}' | \
	    install -D -m 644 /dev/stdin "$$INSTALL_ROOT/lib/pkgconfig/jumpbench.pc"

uninstall:
	for file in $(INSTALLED); do rm -f "$$INSTALL_ROOT/$$file"; done
	-rmdir $(foreach folder,/examples /licences /,"$$INSTALL_ROOT/share/doc/jumpbench$(folder)")

$(BUILD)/jumpbench.1: $(BUILD)/jumpbench
	$< --man-page >$@

$(BUILD)/jumpbench.bash: $(BUILD)/jumpbench
	$< --bash-completion >$@

dist:
	scripts/parts.sh
	tar --create --gzip --file "$(DIST_FOLDER)/jumpbench-$(VERSION).tar.gz" --sort=name --owner=0 --group=0 \
	    --numeric-owner --transform 's,^,jumpbench-$(VERSION)/,' $(DISTRIBUTED)
