TEST_PROGRAMS := $(patsubst %,$(BUILD)/tests/%,$(call stems,tests/test_*.c))
TEST_SCRIPTS := $(wildcard tests/test_*.sh)
TEST_SUPPORT := $(call objects_of,$(wildcard tests/support/*.c))

.PHONY: test test-programs sanitize fuzz
test: test-programs
	@for script in $(TEST_SCRIPTS); do echo "== $$script"; $$script $(BUILD) || exit 1; done
	@echo "The program passed its tests."

# After scripts/playground.sh.
.PHONY: test-page
test-page: $(BUILD)/jumpbench
	cd build/playground && JUMPBENCH=$(abspath $<) node --test-reporter=spec tests/page.test.js
	@echo "All tests passed."

# A failing program does not hide those after it.
test-programs: $(BUILD)/jumpbench plugins $(TEST_PROGRAMS)
	@$(MAKE) --no-print-directory --keep-going --output-sync $(TEST_PROGRAMS:%=%.run)

%.run: FORCE
	@echo "== $*"; $* $(BUILD) 2>&1

# The sanitizers' usual exit code, 1, would pass for a failed check.
sanitize:
	ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99 \
	$(MAKE) test-programs BUILD=$(BUILD)/sanitize CFLAGS='-O1 -g' \
	    SANITIZE=address,undefined,float-cast-overflow

$(TEST_PROGRAMS): $(BUILD)/tests/%: $(BUILD)/obj/tests/%.o $(TEST_SUPPORT) $(BUILD)/libjumpbench.a
	@mkdir -p $(@D)
	$(LINK) $(filter %.o,$^) $(BUILD)/libjumpbench.a -lcmocka $(LIBRARIES) -o $@

$(BUILD)/tests/test_lanes: $(WIDE_KERNELS:%=$(BUILD)/kernels/%.o)

FUZZ_SECONDS ?= 300
FUZZERS := $(call stems,tests/fuzz/*.c)

.PHONY: $(FUZZERS:%=fuzz-%)
fuzz: $(FUZZERS:%=fuzz-%)
$(FUZZERS:%=fuzz-%): fuzz-%: $(BUILD)/fuzz/%
	@mkdir -p $<-corpus
	$< -max_total_time=$(FUZZ_SECONDS) -timeout=10 -dict=tests/fuzz/$*.dict \
	    -artifact_prefix=$<- $<-corpus

# The library is built again by clang, with the coverage that guides libFuzzer. The kernels that no
# fuzzer runs would take many minutes, so they come from the ordinary library.
.PHONY: fuzz-library
fuzz-library:
	$(MAKE) $(BUILD)/fuzz/libjumpbench.a BUILD=$(BUILD)/fuzz CC=clang CXX=clang++ CFLAGS='-O1 -g' \
	    SANITIZE=fuzzer-no-link,address,undefined KERNELS='$(filter interpreted-%,$(filter %-scalar %-portable,$(KERNELS)))'

$(FUZZERS:%=$(BUILD)/fuzz/%): $(BUILD)/fuzz/%: tests/fuzz/%.c fuzz-library $(BUILD)/libjumpbench.a
	clang -std=c11 $(INCLUDES) -O1 -g -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all \
	    $< $(BUILD)/fuzz/libjumpbench.a $(BUILD)/libjumpbench.a $(LIBRARIES) -o $@
