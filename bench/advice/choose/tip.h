// One piece of advice: its words, any code, and the sweep that shows it.
#pragma once

#include "bench/advice/choose/choose.h"
#include "bench/advice/rewrite/dialect.h"
#include "bench/core/run/sweep.h"

struct tip {
    char *words;
    char *code;        // a whole rule, or a diff; or NULL
    struct rule *rule; // the loop that it advises, for other languages; or NULL

    bool has_sweep;
    struct plan sweep;
    struct bounds bounds;      // which make the sweep a check; none if the advice misses them
    bool covers_sheet;         // so its check is of every jump
    bool adds_tick;            // that was not asked for
    struct values rates;       // the check's, where they are its own
    struct integrator *edited; // the check's, where it is a rule of its own
};

// Runs the plan, and returns what it did. If every run has an apex it becomes the tip's sweep; and
// a check, if they all meet the bounds.
struct candidate tip_set_sweep(struct tip *tip, const struct plan *plan,
                               const struct bounds *bounds);
// For a tip that is a check: writes it as the apexes within `tolerance` of `height`, in few digits.
void tip_bound_apex(struct tip *tip, double height, double tolerance);
// "check" or "see".
const char *tip_sweep_label(const struct tip *tip);
// "its apex is off by at most ", or on random frames by how much in how many jumps. The caller
// frees it.
char *tip_worst_of(const struct plan *plan, uint64_t runs);

// Makes the plan run this rule, which the tip then owns.
void tip_use_rule(struct tip *tip, struct plan *plan, struct rule *rule);

// Gives it a rule that steps and launches as the series does, for the flags of its jump, if there
// is one.
void tip_set_rule(struct tip *tip, const struct series *series);
// What it advises, in that dialect; or NULL. The caller frees it.
char *tip_code(const struct tip *tip, enum dialect_id dialect);
// The loop, with its launch if that is not u. The caller frees it.
char *tip_name_of(const struct series *series);

// "u + g*dt/2" for a factor of 1/2. The caller frees it.
char *tip_launch_formula(double factor, double correction_dt);
// That of a series' own correction.
char *tip_launch_of(const struct series *series);

void tip_free(struct tip *tip);
