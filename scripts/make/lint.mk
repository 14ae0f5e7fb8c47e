code_files = $(sort $(shell find bench integrators report scripts tests -name '$(1)'))
TIDY := clang-tidy --quiet
# clang-tidy has no omp.h of its own, so it borrows the compiler's.
TIDY_C = $(filter-out -fopenmp,$(C_DIALECT)) -Iintegrators -idirafter $(shell $(CC) -print-file-name=include) \
    '-D__malloc__(...)='
TIDIED_KERNELS := $(foreach m,$(METHODS),$(m)-f64-scalar) rk4-f32-portable rk4-f64-$(lastword $(WIDTHS))

.PHONY: lint lint-format lint-shell
lint: lint-format lint-shell $(TIDIED_KERNELS:%=tidy-kernel/%) \
    $(addprefix tidy/,$(filter-out bench/kernel/builtin.c,$(call code_files,*.c)) $(call code_files,*.cpp))

lint-format:
	@clang-format --dry-run --Werror $(call code_files,*.[ch]) $(call code_files,*.cpp)

lint-shell: $(BUILD)/jumpbench.bash
	shellcheck --external-sources .ci/run $(call code_files,*.sh) $<

tidy/%.c: FORCE | $(GENERATED)
	@$(TIDY) $*.c -- $(TIDY_C)

tidy/%.cpp: FORCE
	@$(TIDY) $*.cpp -- $(CXX_DIALECT) $(bullet_FLAGS)

tidy-kernel/%: FORCE
	@$(TIDY) bench/kernel/builtin.c -- $(TIDY_C) $(call kernel_flags,$*)
