// What figures and sections share: the user's jump, its rates, and the measurements that several
// need.
#pragma once

#include "bench/advice/choose/choose.h"
#include "bench/advice/diagnose/diagnose.h"
#include "bench/base/text.h"
#include "bench/core/run/sweep.h"
#include "bench/core/study/timing.h"
#include "bench/present/figures/brief.h"
#include "bench/present/figures/engine_row.h"
#include "bench/present/figures/uneven_results.h"
#include "bench/present/tables/labels.h"
#include "report/files/folder.h"
#include "report/format/page.h"

#define CROWD 24 // with more integrators than this, each gets fewer rates and timings
#define LENGTH_AXIS(words) ((struct axis){.label = (words), .is_length = true})
#define STEP_AXIS ((struct axis){.label = "step dt (ms)"})

// It must stay where it is.
struct context {
    const struct brief *brief;
    struct folder *folder;
    struct page page;
    char *gnuplot, *hyperfine; // their versions; NULL if they are missing, or not asked for
    char *trouble;
    struct progress progress;

    // The user's integrators, uncorrected, over dense rates, with no jitter, clamp or tick.
    struct plan even;
    struct values dense_rates;
    struct settings settings; // of that plan, solved
    double slowest, fastest, typical_hz;
    // The one whose miss tells the story: the user's own, or else one that lags.
    struct series subject;
    struct diagnosis diagnosis; // of a subject that is the user's own
    bool has_diagnosis;
    bool makes_own_jump; // the subject does, so the exact jump says nothing about it

    // Each is measured when it is first needed.
    struct timings timings;
    struct choice choice;
    struct plan *choice_plans;
    struct uneven *uneven;
    struct engine_row *engines;
    size_t engine_count;
};

void context_open(struct context *context, const struct brief *brief, struct folder *folder);
void context_close(struct context *context);

PRINTF_LIKE(3) void context_say(struct context *context, enum block block, const char *format, ...);
// For words that may name a setting, or be NULL.
void context_tell(struct context *context, enum block block, const char *words);
// Takes the text, which may be NULL.
void context_add_trouble(struct context *context, char *text);

// The user's own rates, corrections, clamp and tick, with even frames.
struct plan context_asked_plan(const struct context *context);
void context_use_corrections(const struct context *context, struct plan *plan); // the user's
// `even` with the user's corrections.
struct plan context_corrected_plan(const struct context *context);
// `even` with the subject alone.
struct plan context_subject_plan(const struct context *context, enum correction_kind correction);
// `even`, with a few of GSL's steppers if the user named no integrators.
struct plan context_costed_plan(const struct context *context);
// What `choose` would be asked.
struct plan context_choice_plan(const struct context *context);

// Its answer, over all the user's requirements.
const struct choice *context_choice(struct context *context);
unsigned context_repeats(const struct context *context); // of each step timing
const struct timings *context_timings(struct context *context);

bool context_has_distance(const struct context *context);
bool context_is_paced(const struct context *context); // by a clamp or a tick

// The jump's height; or with a cut, that of the exact hop which is cut as the button comes up.
double context_wanted_apex(const struct context *context);
