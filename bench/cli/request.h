// Turns the flags into a checked plan. Bad input ends the process before any output.
#ifndef BENCH_CLI_REQUEST_H
#define BENCH_CLI_REQUEST_H

#include "bench/cli/arguments.h"
#include "bench/log/frame_log.h"
#include "bench/run/plan.h"
#include "bench/run/summary.h"

#define USUAL_RATES "24,30,50,60,72,90,120,144,240"
// The sampling error is largest at low rates, and swings there within a hertz.
#define CHOICE_RATES "24:60:0.125,61:240"

// How one command differs from the others.
struct request_rules {
    const char *rates; // without --hz or --dt
    uint32_t trials;   // without --trials; 0 for the usual number, or a whole log
    double drag;       // without either drag
    bool many_jumps, needs_metrics;
    bool one_precision;
    bool chooses;          // it compares `none` with `matched`, and adds jitter of its own
    bool rates_beside_log; // it runs even steps as well
};

// It must stay where it is: the plan points into it.
struct request {
    struct plan plan;
    struct jump jump; // the first
    struct bounds bounds;
    double tolerance;
    uint32_t jitter_trials;
    struct frame_log log;
    bool default_jump;
};

// The jumps alone, for a command that steps nothing.
void request_read_jumps(struct request *request, const struct arguments *arguments,
                        const struct request_rules *rules);
void request_read(struct request *request, const struct arguments *arguments,
                  const struct request_rules *rules);
// A part of request_read.
void request_read_frames(struct request *request, const struct arguments *arguments,
                         const struct request_rules *rules);

// Says what was assumed and what was read. Call it once nothing more can be refused.
void request_announce(const struct request *request);

void request_free(struct request *request);

#endif
