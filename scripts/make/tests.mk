programs_in = $(patsubst %.c,$(BUILD)/%,$(wildcard $(1)/test_*.c))
TEST_PROGRAMS := $(call programs_in,tests/*)
CORE_TESTS := $(call programs_in,tests/core)
TEST_SCRIPTS := $(wildcard tests/test_*.sh tests/*/test_*.sh)
TEST_SUPPORT := $(call objects_of,$(wildcard tests/support/*.c))

.PHONY: test test-core test-programs sanitize fuzz
# A failing test does not hide those after it.
RUN_TESTS = $(MAKE) --no-print-directory --keep-going --output-sync
test: $(BUILD)/jumpbench plugins $(TEST_PROGRAMS) $(BUILD)/jumpbench.1 $(BUILD)/jumpbench.bash
	@+$(RUN_TESTS) $(TEST_SCRIPTS:=.run) $(TEST_PROGRAMS:=.run)
	@echo "The program passed its tests."

# The benchmark alone: no command line, no report, and none of their libraries.
test-core:
	@$(MAKE) --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,--jobs $(shell nproc)) \
	    --keep-going --output-sync $(CORE_TESTS:=.passed)
	@echo "The core passed its tests."

$(CORE_TESTS:=.passed): %.passed: %
	@$* $(BUILD)

# After scripts/playground.sh.
.PHONY: test-page
test-page: $(BUILD)/jumpbench
	cd build/playground && JUMPBENCH=$(abspath $<) node --test-reporter=spec tests/page.test.js
	@echo "All tests passed."

test-programs: $(BUILD)/jumpbench plugins $(TEST_PROGRAMS)
	@+$(RUN_TESTS) $(TEST_PROGRAMS:=.run)

%.run: FORCE
	@echo "== $*"; start=$$(date +%s); $* $(BUILD) 2>&1 && echo "$* took $$(($$(date +%s) - start)) s"

# Sanitized kernels are slow to compile. So a build with checks compiles each source of a kernel in a
# few forms, and borrows the other forms from the ordinary build.
CHECKED_KERNELS := $(call kernels_of,interpreted,scalar) interpreted-f64-portable \
    shared_loop-f64-portable semi_implicit_euler-f64-portable $(METHODS:%=%-f64-scalar)
UNCHECKED_KERNELS := $(patsubst %,$(BUILD)/kernels/%.o,$(filter-out $(CHECKED_KERNELS),$(KERNELS) $(WIDE_KERNELS)))
WITH_CHECKED_KERNELS := KERNELS='$(CHECKED_KERNELS)' WIDE_KERNELS= BORROWED_KERNELS='$(UNCHECKED_KERNELS)' PARTS=$(PARTS)

# The sanitizers' usual exit code, 1, would pass for a failed check.
sanitize: $(UNCHECKED_KERNELS) $(PART_OBJECTS)
	ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99 \
	$(MAKE) test-programs BUILD=$(BUILD)/sanitize CFLAGS='-O1 -g1' $(WITH_CHECKED_KERNELS) \
	    SANITIZE=address,undefined,float-cast-overflow

$(CORE_TESTS): $(BUILD)/%: $(BUILD)/obj/%.o $(TEST_SUPPORT) $(BUILD)/libcore.a
	@mkdir -p $(@D)
	$(LINK) $(filter %.o,$^) $(BUILD)/libcore.a -lcmocka -lcsv $(CORE_LIBRARIES) -o $@

$(filter-out $(CORE_TESTS),$(TEST_PROGRAMS)): $(BUILD)/%: $(BUILD)/obj/%.o $(TEST_SUPPORT) $(ARCHIVES)
	@mkdir -p $(@D)
	$(LINK) $^ -lcmocka $(LIBRARIES) -o $@

$(BUILD)/tests/core/test_lanes: $(WIDE_KERNELS:%=$(BUILD)/kernels/%.o)

FUZZ_SECONDS ?= 300
FUZZ_ARCHIVES := $(addprefix $(BUILD)/fuzz/,$(notdir $(ARCHIVES)))
FUZZERS := $(call stems,tests/fuzz/*.c)

.PHONY: $(FUZZERS:%=fuzz-%)
fuzz: $(FUZZERS:%=fuzz-%)
$(FUZZERS:%=fuzz-%): fuzz-%: $(BUILD)/fuzz/%
	@mkdir -p $<-corpus
	$< -max_total_time=$(FUZZ_SECONDS) -timeout=10 -len_control=0 -dict=tests/fuzz/$*.dict \
	    -artifact_prefix=$<- $<-corpus

# The library is built again by clang, with the coverage that guides libFuzzer.
.PHONY: fuzz-library
fuzz-library: $(UNCHECKED_KERNELS) $(PART_OBJECTS)
	$(MAKE) $(FUZZ_ARCHIVES) BUILD=$(BUILD)/fuzz CC=clang CXX=clang++ CFLAGS='-O1 -g' \
	    SANITIZE=fuzzer-no-link,address,undefined $(WITH_CHECKED_KERNELS)

$(FUZZERS:%=$(BUILD)/fuzz/%): $(BUILD)/fuzz/%: tests/fuzz/%.c fuzz-library
	clang -std=c11 $(INCLUDES) -O1 -g -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all \
	    $< $(FUZZ_ARCHIVES) $(LIBRARIES) -o $@
