# make            build/jumpbench              make test       the tests (scripts/test.sh sets up)
# make plugins    the real engines, if present make lint       clang-format, clang-tidy, shellcheck
# make install    honours PREFIX and DESTDIR   make bench      speed beside the peers
# make dist       a source tarball             make fuzz       libFuzzer on each parser
# make test-core  the benchmark alone
# scripts/parts.sh fetches what --game needs. scripts/playground.sh builds the page, with PLATFORM=wasi.
VERSION := 1.4.0

BUILD ?= build
CFLAGS ?= -O2 -g1
CXXFLAGS ?= -O2 -g1
BISON ?= bison
FLEX ?= flex

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wdouble-promotion -Wformat=2 \
            -Wundef -Wvla $(if $(WERROR),-Werror)
# Contraction would round differently in lanes, in scalars and on each processor. These flags come
# after the user's, so that they always hold.
EXACT := -ffp-contract=off -fno-fast-math
SANITIZERS := $(if $(SANITIZE),-fsanitize=$(SANITIZE) -fno-sanitize-recover=all)
INCLUDES := -I. -I$(BUILD) -D_GNU_SOURCE
C_DIALECT := -std=c11 -pthread $(INCLUDES) $(WARNINGS) -Wstrict-prototypes
CXX_DIALECT := -std=c++17 $(INCLUDES) $(WARNINGS)
COMPILE_C = $(CC) $(C_DIALECT) $(CPPFLAGS) $(CFLAGS) $(EXACT) $(SANITIZERS) -MMD -MP
COMPILE_CXX = $(CXX) $(CXX_DIALECT) $(CPPFLAGS) $(CXXFLAGS) $(EXACT) $(SANITIZERS) -MMD -MP
LINK = $(CC) -pthread $(CFLAGS) $(SANITIZERS) $(LDFLAGS)
CORE_LIBRARIES := -lgsl -lgslcblas -licui18n -licuuc -ldl -lm $(LDLIBS)
LIBRARIES := -lcsv -ljansson -lstdc++ $(CORE_LIBRARIES)

# What only one platform has stands in a file for each, NAME_posix.c and NAME_wasi.c.
PLATFORM ?= posix
on_platform = $(filter-out $(if $(filter wasi,$(PLATFORM)),%_posix.c,%_wasi.c),$(wildcard $(1)))
ifeq ($(PLATFORM),wasi)
include scripts/make/wasi.inc
endif
include scripts/make/parts.inc

stems = $(sort $(basename $(notdir $(wildcard $(1)))))
objects_of = $(patsubst %,$(BUILD)/obj/%.o,$(basename $(1)))

METHODS := $(call stems,integrators/methods/*.h)
# In the order of `list`. An engine that is not named here comes last.
FIRST_ENGINES := box2d box2d3 chipmunk bullet ode godot-rigid godot-character unity quake3 \
    physx jolt rapier havok phaser matter planck cannon mujoco excalibur kaplay haxeflixel gamemaker source avian
ENGINES := $(FIRST_ENGINES) $(filter-out $(FIRST_ENGINES),$(call stems,integrators/engines/*.rule))
CLI_SOURCES := $(call on_platform,bench/cli/*.c bench/cli/*/*.c)
KERNEL_SOURCES := $(addprefix bench/core/kernel/,builtin.c interpreted.c shared_loop.c)
CORE_SOURCES := $(filter-out $(KERNEL_SOURCES),$(call on_platform,bench/base/*.c bench/core/*/*.c integrators/*.c))
LIBRARY_SOURCES := $(filter-out $(UNUSED_SOURCES),$(call on_platform,\
    $(foreach part,input advice/* game game/* present/*,bench/$(part)/*.c) report/*/*.c report/*/*.cpp))
PARSER_SOURCES := $(BUILD)/grammar.c $(BUILD)/lexer.c

.DEFAULT_GOAL := all
.PHONY: all clean FORCE
.DELETE_ON_ERROR:
all: $(BUILD)/jumpbench

# Each method's step, and the rule interpreter, is compiled once for each precision and vector width.
# The wide ones are slow to compile, so only the methods that people sweep most have them, in f64.
WIDE_METHODS := explicit_euler semi_implicit_euler velocity_verlet position_verlet rk4 average_velocity
X86_WIDTHS := $(if $(findstring x86_64,$(shell $(CC) -dumpmachine)),avx2 avx512)
WIDTHS := scalar portable $(X86_WIDTHS)
KERNEL_FLAGS_f64 := -DSINGLE_PRECISION=0
KERNEL_FLAGS_f32 := -DSINGLE_PRECISION=1
KERNEL_FLAGS_scalar := -DVECTOR_BYTES=0
KERNEL_FLAGS_portable := -DVECTOR_BYTES=16
KERNEL_FLAGS_avx2 := -DVECTOR_BYTES=32 -mavx2 -mfma
KERNEL_FLAGS_avx512 := -DVECTOR_BYTES=64 -mavx512f -mavx512dq -mavx512vl
# For the tests: the width of AVX-512 without its instructions, so that any machine runs that code.
KERNEL_FLAGS_wide := -DVECTOR_BYTES=64 -Wno-psabi -O1
kernels_of = $(foreach m,$(1),$(foreach p,f64 f32,$(foreach w,$(2),$(m)-$(p)-$(w))))
KERNELS := $(call kernels_of,interpreted,$(WIDTHS)) $(call kernels_of,$(METHODS),scalar portable) \
    $(call kernels_of,shared_loop,portable) $(foreach m,shared_loop $(WIDE_METHODS),$(X86_WIDTHS:%=$(m)-f64-%))
WIDE_KERNELS := rk4-f64-wide position_verlet-f64-wide shared_loop-f64-wide $(call kernels_of,interpreted,wide)
kernel_part = $(word $(2),$(subst -, ,$(1)))
kernel_source = bench/core/kernel/$(or $(filter interpreted shared_loop,$(call kernel_part,$(1),1)),builtin).c
kernel_flags = -DKERNEL_NAME=$(subst -,_,$(1)) \
    -DSHARED_LOOP=shared_loop_$(call kernel_part,$(1),2)_$(call kernel_part,$(1),3) \
    -DMETHOD_FILE='"integrators/methods/$(call kernel_part,$(1),1).h"' \
    $(foreach part,$(subst -, ,$(1)),$(KERNEL_FLAGS_$(part)))

GENERATED := $(BUILD)/method_files.h $(BUILD)/engine_files.h $(BUILD)/version.h
ARCHIVES := $(BUILD)/libjumpbench.a $(BUILD)/libcore.a

$(BUILD)/jumpbench: $(call objects_of,$(CLI_SOURCES)) $(ARCHIVES) $(BUNDLED)
	$(LINK) $^ $(LIBRARIES) -o $@

# The benchmark, and all that stands between it and the command line.
$(BUILD)/libcore.a: $(KERNELS:%=$(BUILD)/kernels/%.o) $(BORROWED_KERNELS) $(call objects_of,$(CORE_SOURCES)) \
    $(PARSER_SOURCES:.c=.o)
$(BUILD)/libjumpbench.a: $(PART_OBJECTS) $(call objects_of,$(LIBRARY_SOURCES))
$(call objects_of,$(filter bench/game/%,$(LIBRARY_SOURCES))): | $(PARTS_UNPACKED) $(BUILD)/model_files.h
$(ARCHIVES):
	@rm -f $@
	@$(AR) qcs $@ $^

# In a scalar loop the vectoriser would load y and v as one, and stall on their two stores.
$(BUILD)/kernels/%-scalar.o $(BUILD)/obj/bench/core/kernel/callback.o: EXACT += -fno-tree-slp-vectorize

# GCC otherwise leaves each vector's step in one piece, which is longer than the processor looks ahead.
INTERLEAVE := $(if $(findstring clang,$(shell $(CC) --version)),,-fschedule-insns -fsched-pressure)
$(BUILD)/kernels/%-avx512.o $(BUILD)/kernels/%-avx2.o: EXACT += $(INTERLEAVE)

$(patsubst %,$(BUILD)/kernels/%.o,$(KERNELS) $(WIDE_KERNELS)): $(BUILD)/kernels/%.o: Makefile
	@mkdir -p $(@D)
	$(COMPILE_C) $(call kernel_flags,$*) $(patsubst %.gch,-include %,$(filter %.gch,$^)) \
	    -c $(call kernel_source,$*) -o $@

# Reading <immintrin.h> takes as long as compiling a kernel, so it is precompiled for each width.
$(foreach w,$(X86_WIDTHS),$(eval \
    $(patsubst %,$(BUILD)/kernels/%.o,$(filter %-$(w),$(KERNELS))): $(BUILD)/kernels/$(w).h.gch))
$(BUILD)/kernels/%.h.gch: Makefile
	@mkdir -p $(@D)
	@echo '#include <immintrin.h>' >$(basename $@)
	$(COMPILE_C) $(KERNEL_FLAGS_$*) -x c-header $(basename $@) -o $@

$(BUILD)/obj/%.o: %.c Makefile | $(GENERATED)
	@mkdir -p $(@D)
	$(COMPILE_C) -c $< -o $@

$(BUILD)/obj/%.o: %.cpp Makefile
	@mkdir -p $(@D)
	$(COMPILE_CXX) -c $< -o $@

$(BUILD)/grammar.c: bench/core/rule/grammar.y
	@mkdir -p $(@D)
	$(BISON) -Wall $(if $(WERROR),-Werror) --defines=$(BUILD)/grammar.h -o $@ $<

$(BUILD)/lexer.c: bench/core/rule/lexer.l $(BUILD)/grammar.c
	$(FLEX) -o $@ $<

# flex's indentation is not ours to mend.
$(PARSER_SOURCES:.c=.o): %.o: %.c Makefile
	$(COMPILE_C) -Wno-misleading-indentation -c $< -o $@

# Each engine's name, and its file as one string.
$(BUILD)/engine_files.h: $(ENGINES:%=integrators/engines/%.rule) integrators/engines Makefile
	@mkdir -p $(@D)
	@for name in $(ENGINES); do printf '{"%s",\n' $$name; \
	    sed 's/["\\]/\\&/g; s/.*/"&\\n"/' integrators/engines/$$name.rule; echo '},'; done >$@

# The game reader's model of each engine, as the bytes of an array.
$(BUILD)/model_files.h: $(wildcard bench/game/engines/*.gd) Makefile
	@mkdir -p $(@D)
	@for file in $(filter %.gd,$^); do echo "#define $$(basename $$file .gd | tr a-z A-Z)_MODEL \\"; \
	    od -An -v -td1 $$file | sed 's/[0-9][0-9]*/&,/g; s/$$/ \\/'; echo 0; done >$@

# Rewritten only when the text changes, so that adding a method's file is all it takes.
define write_if_changed
	@mkdir -p $(@D)
	@printf '%s\n' $(1) | cmp -s - $@ || printf '%s\n' $(1) >$@
endef

$(BUILD)/method_files.h: FORCE
	$(call write_if_changed,'#define EACH_METHOD(M) $(foreach m,$(METHODS),M($(m),$(if $(filter $(m),$(WIDE_METHODS)),ALL,NARROW)_WIDTHS,NARROW_WIDTHS))')

$(BUILD)/version.h: FORCE
	$(call write_if_changed,'#define JUMPBENCH_VERSION "$(VERSION)"')

clean:
	rm -rf $(BUILD)

include $(wildcard scripts/make/*.mk)
-include $(wildcard $(addprefix $(BUILD)/,*.d kernels/*.d plugins/*.d $(addprefix obj/,*/*.d */*/*.d */*/*/*.d)))
