code_files = $(sort $(shell find bench integrators report scripts tests -name '$(1)'))
# The analyzer's default, 225,000 nodes a function, makes linting three times as slow.
TIDY := clang-tidy --quiet $(addprefix --extra-arg=,-Xclang -analyzer-config -Xclang max-nodes=20000)
TIDY_C = $(C_DIALECT) -Iintegrators
TIDIED_KERNELS := $(foreach m,$(METHODS),$(m)-f64-scalar) rk4-f32-portable shared_loop-f64-portable \
    interpreted-f64-scalar interpreted-f32-$(lastword $(WIDTHS))

.PHONY: lint lint-layers lint-format lint-shell lint-page
lint: lint-page lint-layers lint-format lint-shell $(TIDIED_KERNELS:%=tidy-kernel/%) \
    $(addprefix tidy/,$(filter-out $(KERNEL_SOURCES),$(call code_files,*.c)) $(call code_files,*.cpp))

lint-layers:
	@scripts/layers.sh

# In the copy that scripts/playground.sh makes, where the page's packages are.
lint-page:
	scripts/playground.sh
	cd build/playground && node_modules/.bin/prettier --check --log-level warn *.ts *.js tests/*.js
	cd build/playground && node_modules/.bin/tsc && node_modules/.bin/eslint --max-warnings 0 .

lint-format:
	@clang-format --dry-run --Werror $(call code_files,*.[ch]) $(call code_files,*.cpp)

lint-shell: $(BUILD)/jumpbench.bash
	shellcheck --external-sources .ci/run $(call code_files,*.sh) $<

tidy/%.c: FORCE | $(GENERATED) $(PARTS_UNPACKED) $(BUILD)/model_files.h
	@$(TIDY) $*.c -- $(TIDY_C)

tidy/%.cpp: FORCE
	@$(TIDY) $*.cpp -- $(CXX_DIALECT) $(bullet_FLAGS)

tidy-kernel/%: FORCE
	@$(TIDY) $(call kernel_source,$*) -- $(TIDY_C) $(call kernel_flags,$*)
