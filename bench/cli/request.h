// Turns the flags into a checked plan. Bad input ends the process before any output.
#pragma once

#include "bench/cli/inputs.h"
#include "bench/core/run/plan.h"
#include "bench/core/run/summary.h"
#include "bench/core/run/verdict.h"

#define USUAL_RATES "24,30,50,60,72,90,120,144,240"
// The sampling error is largest at low rates, and swings there within a hertz.
#define CHOICE_RATES "24:60:0.125,61:240"

#define NO_TICK "none"

// How one command differs from the others.
struct request_options {
    const char *rates; // without --hz or --dt
    unsigned groups;   // without --integrator; 0 for the usual ones
    uint32_t trials;   // without --trials; 0 for the usual number, or a whole log
    double drag;       // without either drag
    bool has_axes, needs_metrics;
    bool one_precision;
    bool has_tolerance_list; // for GSL, which only a figure of cost sweeps
    bool has_hold_list;      // as its one axis, with the longest first
    bool has_tick_list;
    bool uses_native_tick; // of an engine, unless --tick is given
    bool takes_any_launch; // so a rule that does not jump is not refused
    bool gives_verdict; // so a sheet may not have a column that looks like a bound, and is ignored
    bool picks_loop;    // one for all the jumps of a sheet
    bool adds_jitter;   // of its own
    bool rates_beside_log; // it runs even steps as well
};

// Do not copy: the plan points into it.
struct request {
    struct plan plan;
    struct bounds bounds;
    struct tolerance tolerance;

    struct values gsl_tolerances; // with `has_tolerance_list`, the loosest first
    uint32_t jitter_trials;
    char *override_names[MAX_OVERRIDES];
    char *rule_note; // on a rule that makes no jump
    struct request_options options;
};

// The settings alone, for a command that steps nothing.
void request_read_settings(struct request *request, const struct arguments *arguments,
                           const struct request_options *options);
void request_read(struct request *request, const struct arguments *arguments, struct inputs *inputs,
                  const struct request_options *options);
void request_free(struct request *request);

struct tolerance request_tolerance(const struct arguments *arguments);
bool request_has_no_tick(const struct arguments *arguments);

// Refuses a name that is a constant of none of the integrators, and lists those that are.
void request_check_constant(const struct arguments *arguments, enum flag_id flag,
                            const struct selection *integrators, const char *name);
