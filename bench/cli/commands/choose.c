#include <string.h>

#include "bench/advice/choose/advice.h"
#include "bench/base/text.h"
#include "bench/cli/command.h"
#include "bench/cli/jump_sheet.h"
#include "bench/cli/notes.h"
#include "bench/cli/output.h"
#include "bench/cli/result.h"
#include "bench/cli/selection.h"
#include "bench/cli/spelling.h"
#include "bench/present/tables/studies.h"

#define TIMING_REPEATS 5

static void give_tip(const struct output *output, const struct tip *tip,
                     const struct arguments *arguments) {
    output_say(output, tip->words);
    char *code = tip_code(tip, output_dialect(arguments));
    output_say_lines(output, code, "    ");
    free(code);
    if (!tip->has_sweep)
        return;
    char *check = spelling_of_tip(tip, arguments);
    output_say_lines(output, check, "");
    free(check);
}

static void set_result(const struct choice *choice, const struct timings *timings,
                       const struct advice *advice, const struct arguments *arguments) {
    struct result_rows rows;
    struct layout layout =
        studies_candidate_layout(choice->question.requirements.items, FORMAT_JSON);
    studies_write_candidates(result_open_rows(&rows), &layout, choice, timings);
    result_set("rows", result_close_rows(&rows));
    result_set("summary", result_text(advice->items[0].words));
    json_t *tips = json_array();
    FOR_EACH (tip, advice) {
        char *code = tip_code(tip, output_dialect(arguments)),
             *line = tip->has_sweep ? spelling_of_tip(tip, arguments) : NULL;
        json_array_append_new(tips,
                              json_pack("{s:o, s:o, s:o, s:b}", "message", result_text(tip->words),
                                        "code", result_text(code), "command",
                                        result_text(line ? strchr(line, ' ') + 1 : NULL), "passes",
                                        tip->bounds.given != 0));
        free(code);
        free(line);
    }
    result_set("advice", tips);
}

// At a step in the middle of the rates.
static struct timings time_steps(struct plan plan, struct progress progress) {
    plan.progress = progress;
    double slowest, fastest;
    plan_rate_range(&plan, &slowest, &fastest);
    return timing_measure(
        plan, schedule_typical_step(&plan.settings.schedule, 1 / sqrt(slowest * fastest)),
        TIMING_REPEATS);
}

static enum exit_code run(const struct arguments *arguments, struct inputs *inputs) {
    struct jump_sheet jumps;
    jump_sheet_read(&jumps, arguments, inputs,
                    &(struct request_options){.rates = CHOICE_RATES,
                                              .groups = USUAL_GROUPS | GROUP(EXTRA),
                                              .adds_jitter = true,
                                              .has_hold_list = true,
                                              .uses_native_tick = true,
                                              .gives_verdict = true,
                                              .picks_loop = true});
    struct requirements requirements = jump_sheet_requirements(&jumps, arguments);
    const struct request *first = jumps.requests;
    struct layout layout = studies_candidate_layout(requirements.items, output_format(arguments));
    output_dialect(arguments); // refuses an unknown one before the work
    struct output output;
    output_open(&output, arguments, &layout);
    jump_sheet_tell_notes(&jumps, arguments, inputs);
    if (!bounds_limit_distance(&first->bounds) && !jumps.names)
        notes_tell_idle(arguments, (struct idle_flag){FLAG_SPEED, "no bound is on the distance"});

    struct progress progress = console_watch("measuring", !output.path);
    bool picks_corrections = !given(arguments, FLAG_CORRECTION) && !given(arguments, FLAG_LAUNCH);
    struct choice choice = choose_among(
        (struct question){requirements, first->tolerance, first->jitter_trials, picks_corrections},
        progress_part(progress, 0, 0.85));
    struct timings timings = time_steps(first->plan, progress_part(progress, 0.85, 0.95));
    struct advice advice = advice_give(&choice, inputs->catalog);
    output.is_at_start = true;
    give_tip(&output, advice.items, arguments);
    if (layout.format == FORMAT_TABLE)
        fputc('\n', output.stream);
    studies_write_candidates(output.stream, &layout, &choice, &timings);
    output.is_at_start = false;
    for (size_t i = 1; i < advice.count; i++)
        give_tip(&output, &advice.items[i], arguments);
    output_close(&output);
    if (output_dialect(arguments) != DIALECT_RULE && !advice.items[0].rule)
        console_note("--language: the first piece of advice has no loop that could be printed");
    if (result_is_wanted())
        set_result(&choice, &timings, &advice, arguments);
    if (advice.warning)
        console_note("%s", advice.warning);

    bool met = choice.items[0].meets && !advice.finds_fault;
    advice_free(&advice);
    free(timings.items);
    free(choice.items);
    free(requirements.items);
    jump_sheet_free(&jumps);
    return met ? EXIT_DONE : EXIT_CHECK_FAILED;
}

const struct command choose_command = {
    .name = "choose",
    .summary = "recommend an integrator for a jump and its frame rates",
    .description =
        "Measures each integrator as it is, and with a launch correction if it lags, by default at "
        "dense rates from 24 to 240 Hz. A candidate meets if it passes what check would ask: each "
        "bound, of each jump, for each hold and hitch. With no bound, that is --within 1%. "
        "It ranks by meeting, then by following the whole arc, then by needing no correction, then "
        "by force evaluations a step, then by its arithmetic; never by "
        "timing. Each piece of advice ends with a command that shows it. If nothing meets, it "
        "looks for what would, and exits with 1.",
    .scopes = RUN_SCOPES | SCOPE(HITCH),
    .flags = FLAGS(RUN_FLAGS, BOUND_FLAGS, FLAG_WITHIN, FLAG_JUMPS, FLAG_LANGUAGE, FLAG_RESULT,
                   TABLE_FLAGS),
    .use = FOR_CHOOSING,
    .everyday = FLAGS(FLAG_HEIGHT, FLAG_TIME, FLAG_HZ, FLAG_WITHIN, FLAG_LANGUAGE),
    .examples =
        {{"For a plain jump", "--height 3 --time 0.4 --hz 30:240"},
         {"For a platformer's",
          "--height 3 --time 0.4 --fall-gravity 2 --hang 2 --max-fall 18 --cut 0.5 --hold 0.1,1"},
         {"With drag, to a tighter tolerance", "--height 3 --time 0.4 --drag 2 --within 0.5%"},
         {"With a heavier fall, as C# to paste",
          "--height 3 --time 0.4 --fall-gravity 2 --language csharp"}},
    .run = run,
};
