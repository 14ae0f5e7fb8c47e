// One piece of advice: its words, any code, and the sweep that shows it.
#ifndef BENCH_STUDY_TIP_H
#define BENCH_STUDY_TIP_H

#include "bench/run/sweep.h"

struct tip {
    char *words;
    char *code; // a whole rule, or a diff; or NULL

    bool has_check;
    struct plan check; // whose runs are all within the bounds
    struct bounds bounds;
    struct values rates;       // the check's, where they are its own
    struct integrator *edited; // the check's, where it is a rule of its own
};

// Runs the plan. If every run has an apex it becomes the tip's check, within `tolerance` of
// `height` if that holds, or else within what was measured. Returns its summary.
struct summary tip_set_check(struct tip *tip, const struct plan *plan, double height,
                             double tolerance);

// Makes the plan run this rule, which the tip then owns.
void tip_use_rule(struct tip *tip, struct plan *plan, struct rule *rule);

// A rule that steps and launches as the series does, for the flags of its jump. NULL if there is
// none.
char *tip_rule_of(const struct series *series);

// The loop, with its launch if that is not u. The caller frees it.
char *tip_name_of(const struct series *series);

// "u + g*dt/2" for a factor of 1/2. The caller frees it.
char *tip_launch_formula(double factor, double correction_dt);

void tip_free(struct tip *tip);

#endif
