// Runs the lines outside a rule's tick block. The kernel's step is the tick, so before each one it
// draws the frames that pass until that tick is due.
#pragma once

#include "bench/core/kernel/interpreter.h"
#include "bench/core/model/button.h"

// A jump that asks for more fails: its tick is far too slow for its frames.
#define MAX_DRAWN_FRAMES 20000000

// Of one lane. Its latest frame has run the lines above the tick block, but not yet those below.
struct drawn_clock {
    struct button button;
    uint64_t frames;
    double end;
};

ALWAYS_INLINE real *drawn_register(const struct interpreter *interpreter,
                                   const struct drawn_code *code, uint32_t name) {
    return interpreter->registers[code->clock + name - REGISTER_DT];
}

// Masks the lanes whose latest frame ends before `time`. False if there are none.
static bool mask_lanes_behind(const struct lane_group *group, const struct interpreter *interpreter,
                              const struct drawn_code *code, const struct drawn_clock *clocks,
                              double time) {
    bool any = false;
    for (int i = 0; i < GROUP_SIZE; i++) {
        bool is_behind = LANE(group->vectors[i / LANES].record.flying, i % LANES) &&
                         clocks[i].end < time - HOLD_SLACK;
        if (is_behind && clocks[i].frames >= MAX_DRAWN_FRAMES) {
            LANE(interpreter->registers[REGISTER_PASSES][i / LANES], i % LANES) = MAX_PASSES + 1;
            is_behind = false;
        }
        LANE(interpreter->registers[code->mask][i / LANES], i % LANES) = is_behind;
        any |= is_behind;
    }
    return any;
}

// In the masked lanes.
static void start_drawn_frame(const struct lane_group *group, const struct interpreter *interpreter,
                              const struct drawn_code *code, struct drawn_clock *clocks) {
    const struct settings *settings = group->batch->settings;
    bool is_even = schedule_has_even_frames(&settings->schedule);
    for (int i = 0; i < GROUP_SIZE; i++) {
        int p = i / LANES, lane = i % LANES;
        struct drawn_clock *clock = &clocks[i];
        if (LANE(interpreter->registers[code->mask][p], lane) == 0)
            continue;
        double dt =
            schedule_frame(&settings->schedule, &group->flights[p][lane]->timeline, clock->frames);
        button_advance_clock(&clock->button, clock->frames, dt, is_even);
        button_read_in_frame(&clock->button, clock->frames, settings->hold);
        const double values[] = {dt, clock->button.time, (double)clock->frames++,
                                 clock->button.held, clock->button.released};
        for (uint32_t name = REGISTER_DT; name <= REGISTER_RELEASED; name++)
            LANE(drawn_register(interpreter, code, name)[p], lane) =
                (scalar)values[name - REGISTER_DT];
        clock->end = clock->button.time + dt;
    }
}
