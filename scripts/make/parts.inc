# --game needs tree-sitter, its two grammars and libyaml. Without them the rest is still built.
PART_FILES := $(addprefix scripts/parts/,$(filter %.tgz,$(file <scripts/parts.sha256)))
HAS_YAML := $(or $(filter wasi,$(PLATFORM)),$(shell $(CC) $(CPPFLAGS) -E -include yaml.h -x c /dev/null >/dev/null 2>&1 && echo yes))
HAS_PARTS := $(and $(HAS_YAML),$(if $(filter-out $(wildcard $(PART_FILES)),$(PART_FILES)),,yes))
# A build with sanitizers borrows these from the ordinary one.
PARTS ?= $(BUILD)/parts
TREE_SITTER := $(PARTS)/tree-sitter/vendor/tree-sitter/lib

ifeq ($(HAS_PARTS),)
UNUSED_SOURCES := $(filter-out bench/game/absent.c,$(wildcard bench/game/*.c bench/game/*/*.c))
else
UNUSED_SOURCES := bench/game/absent.c
PART_OBJECTS := $(TREE_SITTER)/src/lib.o \
    $(foreach grammar,gdscript c-sharp,$(addprefix $(PARTS)/tree-sitter-$(grammar)/src/,parser.o scanner.o))
PARTS_UNPACKED := $(PARTS)/unpacked
C_DIALECT += -isystem $(TREE_SITTER)/include
LIBRARIES += $(if $(filter wasi,$(PLATFORM)),,-lyaml)

$(PARTS_UNPACKED): scripts/parts.sha256
	cd scripts/parts && sha256sum --check --quiet ../parts.sha256
	for file in $(notdir $(PART_FILES)); do folder=$(PARTS)/$${file%-*}; rm -rf $$folder; mkdir -p $$folder; \
	    tar --extract --file scripts/parts/$$file --directory $$folder --strip-components 1 || exit; done
	touch $@

# A grammar is nearly all tables, which no optimiser improves. But as WebAssembly, its lexer at -O0 has
# so many locals that a browser takes 3 GB to compile it.
GRAMMAR_LEVEL := $(if $(filter wasi,$(PLATFORM)),-O1,-O0)
$(PART_OBJECTS): %.o: $(PARTS_UNPACKED) scripts/make/parts.inc
	$(CC) $(SYSTEM) $(PART_FLAGS) -w $(if $(filter %/parser.o,$@),$(GRAMMAR_LEVEL),-O1) -D_GNU_SOURCE -I$(@D) \
	    -I$(TREE_SITTER)/include -c $*.c -o $@
endif
