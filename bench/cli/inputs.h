// What the user's files hold: plugins, rules and a frame log. Each is read once, whatever uses it.
#pragma once

#include "bench/base/budget.h"
#include "bench/cli/arguments.h"
#include "bench/core/run/catalog.h"
#include "bench/game/game.h"
#include "bench/input/frame_log.h"

struct inputs {
    struct catalog *catalog;
    struct budget budget; // of the runs that load and vet a rule for `diagnose`
    struct game_request game_request;
    struct game game;     // whose rule the catalog has
    struct frame_log log; // with no frames until it is asked for
};

void inputs_load_integrators(struct inputs *inputs, const struct arguments *arguments);
const struct values *inputs_frames(struct inputs *inputs, const struct arguments *arguments);
void inputs_free(struct inputs *inputs);

// `path` is a value of the flag, and may be - for stdin.
FILE *inputs_open(enum flag_id flag, const char *path, const char *wanted);
void inputs_close(FILE *in);

// The flag of an input for which `is_at` holds, given its path; FLAG_COUNT if there is none.
enum flag_id inputs_find(const struct arguments *arguments,
                         bool (*is_at)(const void *context, const char *path), const void *context);
