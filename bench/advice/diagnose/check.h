// Holds a loop to the jump that the user's own makes at the design rate: for each hold of the
// button, at each rate, and on uneven frames. docs/diagnose.md has the bounds.
#pragma once

#include "bench/base/budget.h"
#include "bench/core/rule/tree.h"
#include "bench/core/run/plan.h"
#include "bench/core/run/verdict.h"

#define SAME_JUMP 1e-5
#define HITCH 0.1 // seconds
#define USUAL_JITTER 0.2

enum measure { APEX, AIRTIME, DISTANCE, MEASURE_COUNT };

extern const char *const measure_names[MEASURE_COUNT];

// The user's jump at the design rate, for one hold.
struct hop {
    double hold;
    enum status status;
    double measures[MEASURE_COUNT]; // NaN where there is none
    struct values heights;          // of each frame, from the launch
    double launch, gravity;
    double tick_hz; // 0 without a tick
};

// Do not copy: pointers refer into it.
struct check {
    struct settings settings; // with even frames
    struct integrator design;
    enum precision precision;
    struct tolerance tolerance;
    struct budget *budget;
    struct values hz, few_hz; // the second is enough to compare edits by
    struct values hold_times; // those that are judged, and then further ones for a mend to keep
    size_t judged_holds;
    struct schedule given; // the user's own jitter or log, if any
    uint32_t given_trials;
    bool rates_are_ticks; // which have no jitter
    // A patch of a script keeps the tuned arc through the launch, which is exact only under one
    // gravity. So it is held to the bounds at the design rate too, and not to SAME_JUMP.
    bool may_stray;
    bool counts_sampling; // so an apex that falls between two frames is not excused
    double fall; // the depth of a drop with no jump before it, which is judged by its time; or 0
    double wanted_height;      // above 0: the full jump is held to this, and not to its own
    struct values *failing_hz; // optional: gets each rate at which even frames are off
    struct {
        struct hop **items;
        size_t count, capacity;
    } hops;
};

// The largest error of one measure, as a share. It is NaN if a run had no such measure.
struct miss {
    double error, hz, hold;
    enum status status;
    double phase;
};

// Of a set of runs.
struct drift {
    struct miss worst[MEASURE_COUNT];
    bool is_off[MEASURE_COUNT];
    double input_timing;  // how far short hops' apexes stray, if the frame of the release is not
                          // excused
    double sampling_loss; // the largest error that was excused, as the apex fell between two frames
    double score;         // the mean error, where 1 is at the bounds; it is finite
    size_t runs;
};

enum frames { EVEN, JITTERED, HITCHED, GIVEN, VERY_SLOW, VERY_FAST, FRAMES_COUNT };

struct survey {
    double design_gap; // the largest at the design rate, over every hold
    bool keeps_design;
    struct drift on[FRAMES_COUNT];
};

enum depth { AT_DESIGN_RATE, BRIEFLY, ON_EVEN_FRAMES, IN_FULL };

// How two loops differ.
struct harm {
    bool harms[MEASURE_COUNT]; // those past their bounds, or else the nearest to it
    double size, share;        // the largest gap, where 1 is at the bound; and as a share
    double hold;               // the longest, if it is past a bound there, or else the worst
    bool harms_longest;
};

// The names of the measures that it harms, with these between them. The caller frees it.
char *harm_describe(const struct harm *harm, const char *last_separator, const char *separator);

// False if it makes no jump. Close it either way.
bool check_open(struct check *check, const struct plan *plan, const struct series *series,
                struct tolerance tolerance, struct budget *budget, struct error *error);
// The same frames and holds, for a rule that is held to its own jump: IN_FULL, or BRIEFLY for an
// experiment. False if it makes none.
bool check_open_like(struct check *check, const struct check *like, struct rule *rule,
                     enum depth depth);
void check_close(struct check *check);

const struct hop *check_hop(struct check *check, double hold);
// The steps in a second at the design rate, which is the R of a mend.
double check_step_rate(const struct check *check);
struct integrator check_loop_of(const struct check *check, struct rule *rule);

// With `tick_hz` above 0, on that tick.
struct survey check_loop(struct check *check, const struct integrator *loop, double tick_hz,
                         enum depth depth);
// The rule may be NULL, which keeps nothing.
struct survey check_rule(struct check *check, struct rule *rule, enum depth depth);
// The user's loop on even frames, held to its own jump with the hang taken out.
struct drift check_without_hang(const struct check *check);
struct harm check_harm(struct check *check, struct rule *with, struct rule *without);
struct harm check_harm_of(const struct check *check, const struct drift *drift);
// How much of the height the frames of that rate could lose, if none fell on the apex.
double check_most_sampling_loss(const struct check *check, double hz);
// One run on even frames. Its measures go to `measures`.
enum status check_run(struct check *check, const struct integrator *loop, double hz, double hold,
                      double *measures);
static inline bool drift_passes(const struct drift *drift) {
    return !drift->is_off[APEX] && !drift->is_off[AIRTIME] && !drift->is_off[DISTANCE];
}

// The first that is off, or else the apex.
static inline enum measure drift_main_measure(const struct drift *drift) {
    for (enum measure measure = APEX; measure < MEASURE_COUNT; measure++)
        if (drift->is_off[measure])
            return measure;
    return APEX;
}

// The first frames on which it is off, or VERY_SLOW if it holds on all that are judged.
static inline enum frames survey_fails_on(const struct survey *survey) {
    enum frames frames = EVEN;
    while (frames < VERY_SLOW && drift_passes(&survey->on[frames]))
        frames++;
    return frames;
}

// Lower is better.
static inline double survey_score(const struct survey *survey) {
    return !survey->keeps_design ? HUGE_VAL
                                 : survey->on[EVEN].score +
                                       (survey->on[JITTERED].score + survey->on[HITCHED].score) / 8;
}

// In the measures up to `last`, it keeps the design and passes on all frames that are judged.
bool survey_is_enough(const struct survey *survey, enum measure last);
