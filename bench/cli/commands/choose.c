#include "bench/base/text.h"
#include "bench/cli/command.h"
#include "bench/cli/notes.h"
#include "bench/cli/output.h"
#include "bench/cli/selection.h"
#include "bench/cli/spelling.h"
#include "bench/study/choose/advice.h"
#include "bench/tables/studies.h"

#define TIMING_REPEATS 5

static void give_tip(const struct output *output, const struct tip *tip,
                     const struct arguments *arguments) {
    output_say(output, tip->words);
    output_say_lines(output, tip->code, "    ");
    if (!tip->has_sweep)
        return;
    char *check = text_create("%s: jumpbench ", tip_sweep_label(tip));
    text_append_owned(&check, spelling_of_sweep(&tip->sweep, &tip->bounds, arguments));
    output_say_lines(output, check, "");
    free(check);
}

// At a step in the middle of the rates.
static struct timings time_steps(struct plan plan) {
    double slowest, fastest;
    plan_rate_range(&plan, &slowest, &fastest);
    return timing_measure(
        plan, schedule_typical_step(&plan.settings.schedule, 1 / sqrt(slowest * fastest)),
        TIMING_REPEATS);
}

static enum exit_code run(const struct arguments *arguments, struct inputs *inputs) {
    struct request request;
    request_read(&request, arguments, inputs,
                 &(struct request_options){.rates = CHOICE_RATES,
                                           .groups = USUAL_GROUPS | GROUP(EXTRA),
                                           .adds_jitter = true});
    struct plan *plan = &request.plan;
    struct layout layout = studies_candidate_layout(plan, output_format(arguments));
    struct output output;
    output_open(&output, arguments, &layout);
    notes_tell(&request, arguments, inputs);

    struct progress progress = console_watch("measuring", !output.path);
    plan->progress = progress_part(progress, 0, 0.85);
    bool picks_corrections = !given(arguments, FLAG_CORRECTION) && !given(arguments, FLAG_LAUNCH);
    struct choice choice = choose_among(
        (struct question){plan, request.tolerance, request.jitter_trials, picks_corrections});
    plan->progress = progress_part(progress, 0.85, 0.95);
    struct timings timings = time_steps(*plan);
    struct advice advice = advice_give(&choice, inputs->catalog);
    studies_write_candidates(output.stream, &layout, &choice, &timings);
    for (size_t i = 0; i < advice.count; i++)
        give_tip(&output, &advice.items[i], arguments);
    output_close(&output);
    if (advice.warning)
        console_note("%s", advice.warning);

    bool met = choice.items[0].meets && !advice.finds_fault;
    advice_free(&advice);
    free(timings.items);
    free(choice.items);
    request_free(&request);
    return met ? EXIT_DONE : EXIT_CHECK_FAILED;
}

const struct command choose_command = {
    .name = "choose",
    .summary = "recommend an integrator for a jump and its frame rates",
    .description =
        "Measures each integrator as it is, and with a launch correction if it lags, by default at "
        "dense rates from 24 to 240 Hz. It ranks by meeting the tolerance at the apex, then along "
        "the whole arc, then by needing no correction, then force evaluations a step; never by "
        "timing. Each piece of advice ends with a sweep that shows it. If nothing meets the "
        "tolerance, it looks for what would, and exits with 1.",
    .scopes = RUN_SCOPES,
    .idle = IDLE(WITHOUT_DISTANCE),
    .flags = FLAGS(RUN_FLAGS, FLAG_WITHIN, TABLE_FLAGS),
    .examples = {{"For a platformer", "--height 3 --time 0.4 --hz 30:240"},
                 {"With drag, to a tighter tolerance",
                  "--height 3 --time 0.4 --drag 2 --within 0.5%"}},
    .run = run,
};
