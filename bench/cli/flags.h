// Every flag, once: parsing, help, the man page and completion all read this table.
#ifndef BENCH_CLI_FLAGS_H
#define BENCH_CLI_FLAGS_H

#include <stdint.h>

// The first six are in the order of `enum metric`.
enum flag_id {
    FLAG_HEIGHT,
    FLAG_TIME,
    FLAG_VELOCITY,
    FLAG_GRAVITY,
    FLAG_APEX_DISTANCE,
    FLAG_SPEED,
    FLAG_DRAG,
    FLAG_QUADRATIC_DRAG,
    FLAG_FALL_GRAVITY,

    FLAG_INTEGRATOR,
    FLAG_PLUGIN,
    FLAG_HZ,
    FLAG_DT,
    FLAG_PRECISION,
    FLAG_GROUND,
    FLAG_GSL_TOLERANCE,
    FLAG_CORRECTION,
    FLAG_CORRECTION_DT,
    FLAG_LAUNCH,

    FLAG_JITTER,
    FLAG_TRIALS,
    FLAG_SEED,
    FLAG_FRAMES,
    FLAG_PROCESS,
    FLAG_FRAMES_COLUMN,
    FLAG_FRAMES_UNIT,
    FLAG_FRAMES_KIND,
    FLAG_MAX_DT,
    FLAG_TICK,
    FLAG_TRIAL,

    FLAG_MIN_APEX,
    FLAG_MAX_APEX,
    FLAG_WITHIN,

    FLAG_SUMMARY,
    FLAG_FORMAT,
    FLAG_OUTPUT,
    FLAG_FIGURES,
    FLAG_TITLE,

    FLAG_REPEATS,
    FLAG_THREADS,
    FLAG_LANES,
    FLAG_COUNT
};

struct flag {
    const char *name;  // without its dashes
    const char *value; // what help calls the value; NULL for a switch
    const char *help;
    const char *const *choices; // ends with NULL, in the order of the matching enum
    const char *section;        // a heading that starts at this flag
};

extern const struct flag flags[FLAG_COUNT];

#define FLAG(id) (UINT64_C(1) << FLAG_##id)
#define FLAGS_FROM_TO(first, last) (2 * FLAG(last) - FLAG(first))

#define JUMP_FLAGS FLAGS_FROM_TO(HEIGHT, FALL_GRAVITY)
#define SELECTION_FLAGS (FLAG(INTEGRATOR) | FLAG(PLUGIN))
#define LOOP_FLAGS (JUMP_FLAGS | SELECTION_FLAGS | FLAGS_FROM_TO(HZ, GSL_TOLERANCE) | FLAG(THREADS))
#define RUN_FLAGS (LOOP_FLAGS | FLAGS_FROM_TO(CORRECTION, TICK) | FLAG(LANES))
#define BOUND_FLAGS (FLAG(MIN_APEX) | FLAG(MAX_APEX))
#define TABLE_FLAGS (FLAG(FORMAT) | FLAG(OUTPUT))

#endif
