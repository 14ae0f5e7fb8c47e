# The peers get the best flags that a user would give them.
PEER_FLAGS := -O3 -march=native
PEERS := $(addprefix $(BUILD)/peers/,plain_loop platformer_loop jitter_loop array_loop unfused_array_loop odeint_loop gsl_loop printf_rows)

.PHONY: bench peers
peers: $(PEERS)
bench: $(BUILD)/jumpbench $(PEERS)
	scripts/bench.sh $(BUILD)

$(BUILD)/peers/printf_rows: $(BUILD)/obj/scripts/peers/printf_rows.o $(ARCHIVES)
	@mkdir -p $(@D)
	$(LINK) $^ $(LIBRARIES) -o $@

$(BUILD)/peers/unfused_array_loop: scripts/peers/array_loop.c scripts/peers/jumps.h
	@mkdir -p $(@D)
	$(CC) -I. $(WARNINGS) $(PEER_FLAGS) -ffp-contract=off $< -lm -o $@

$(BUILD)/peers/gsl_loop: PEER_LIBRARIES := -lgsl -lgslcblas
$(BUILD)/peers/%: scripts/peers/%.c scripts/peers/jumps.h
	@mkdir -p $(@D)
	$(CC) -I. $(WARNINGS) $(PEER_FLAGS) $< $(PEER_LIBRARIES) -lm -o $@

$(BUILD)/peers/%: scripts/peers/%.cpp scripts/peers/jumps.h
	@mkdir -p $(@D)
	$(CXX) -I. $(WARNINGS) $(PEER_FLAGS) $< -o $@
