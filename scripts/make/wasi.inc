# The whole program as WebAssembly, with its libraries compiled from the sources that
# scripts/playground.sh unpacks into $(BUILD)/source.
TARGET := --target=wasm32-wasi -msimd128
SYSTEM := -nostdlibinc -isystem /usr/include/wasm32-wasi -isystem $(BUILD)/include
override CC := clang $(TARGET)
override CXX := clang++ $(TARGET) -fno-exceptions -isystem /usr/include/wasm32-wasi/c++/v1
override AR := llvm-ar
override CFLAGS := -O2
override CXXFLAGS := -O2
# Sizes are 32 bits here. The native build is the one that checks conversions.
C_DIALECT := $(filter-out -pthread -Wconversion,$(C_DIALECT)) $(SYSTEM)
CXX_DIALECT += $(SYSTEM)
LINK = $(CC) $(CFLAGS) -Wl,-z,stack-size=8388608,--stack-first,--strip-all
LIBRARIES := -lc++ -lc++abi -lwasi-emulated-signal

GSL_PARTS := blas block cblas complex err fit ieee-utils interpolation linalg matrix multimin \
    ode-initval2 permutation roots sort statistics sys vector
# Only what is called is linked. The other files of these folders are templates, tests and examples.
gsl_sources = $(addprefix $(BUILD)/source/gsl/$(1)/,$(shell sed -e ':a' -e '/\\$$/{N;s/\\\n//;ba' -e '}' \
    $(BUILD)/source/gsl/$(1)/Makefile.am | grep '^lib.*_la_SOURCES' | grep -o '[A-Za-z0-9_]*\.c'))
BUNDLED_SOURCES := $(foreach part,$(GSL_PARTS),$(call gsl_sources,$(part))) $(BUILD)/source/gsl/version.c \
    $(BUILD)/source/libcsv/libcsv.c $(wildcard $(BUILD)/source/jansson/src/*.c) \
    $(addprefix $(BUILD)/source/libyaml/src/,api.c reader.c scanner.c parser.c loader.c)
BUNDLED := $(BUILD)/libbundled.a
BUNDLED_FLAGS := -O2 -w -ffp-contract=off $(SYSTEM) -D_WASI_EMULATED_SIGNAL -DHAVE_STDINT_H -DHAVE_UNISTD_H \
    -I$(BUILD)/source/gsl -I$(BUILD)/source/jansson/src -D_GNU_SOURCE \
    -DYAML_VERSION_STRING='""' -DYAML_VERSION_MAJOR=0 -DYAML_VERSION_MINOR=0 -DYAML_VERSION_PATCH=0
PART_FLAGS := -D_WASI_EMULATED_PROCESS_CLOCKS

$(BUNDLED): $(BUNDLED_SOURCES:.c=.o)
	@rm -f $@
	@$(AR) qcs $@ $^

$(BUILD)/source/%.o: $(BUILD)/source/%.c
	$(CC) $(BUNDLED_FLAGS) -c $< -o $@
