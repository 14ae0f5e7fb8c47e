#include "bench/base/text.h"
#include "bench/cli/command.h"
#include "bench/cli/notes.h"
#include "bench/cli/output.h"
#include "bench/cli/selection.h"
#include "bench/rule/rule.h"
#include "bench/run/loop_code.h"
#include "bench/study/diagnose/seen.h"
#include "bench/tables/studies.h"

#include <string.h>

static struct sightings read_sightings(const struct arguments *arguments) {
    for (enum flag_id flag = 0; flag < FLAG_COUNT; flag++) {
        bool fits = flag == FLAG_SEEN || flag == FLAG_VELOCITY || flag == FLAG_DESIGN_HZ ||
                    flag == FLAG_WITHIN || flags_get(flag).section == SECTION_OUTPUT;
        if (!fits)
            arguments_refuse_together(arguments, FLAG_SEEN, flag);
    }
    struct sightings seen = {
        .design_hz = arguments_number(arguments, FLAG_DESIGN_HZ, RATE, ABOVE_ZERO,
                                      setting_table[SETTING_DESIGN_HZ].fallback),
        .velocity = fabs(arguments_number(arguments, FLAG_VELOCITY, PLAIN_NUMBER, NOT_ZERO, 0)),
        .tolerance = request_tolerance(arguments)};
    char *copy = text_create("%s", arguments->text[FLAG_SEEN]);
    for (char *rest = copy; rest;) {
        char *height = strsep(&rest, ","), *rate = strsep(&height, "=");
        if (!height)
            arguments_refuse(arguments, FLAG_SEEN,
                             "'%.40s' is not a rate and a height; write them as 30=18.3,60=9.2, "
                             "with points for decimals",
                             rate);
        double hz = arguments_value(arguments, FLAG_SEEN, rate, RATE, ABOVE_ZERO);
        for (size_t i = 0; i < seen.hz.count; i++)
            if (seen.hz.items[i] == hz)
                arguments_refuse(arguments, FLAG_SEEN,
                                 "%.7g Hz has two heights; give one for each rate", hz);
        values_add(&seen.hz, hz);
        values_add(&seen.heights,
                   arguments_value(arguments, FLAG_SEEN, height, PLAIN_NUMBER, ABOVE_ZERO));
    }
    free(copy);
    if (seen.hz.count < 2)
        arguments_refuse(arguments, FLAG_SEEN,
                         "one height cannot show how the jump follows the rate; measure it at two "
                         "rates or more");
    return seen;
}

static void diagnose_sightings(struct diagnosis *diagnosis, const struct arguments *arguments,
                               const struct inputs *inputs) {
    struct sightings seen = read_sightings(arguments);
    seen_diagnose(diagnosis, &seen, inputs->catalog);
    values_free(&seen.hz);
    values_free(&seen.heights);
}

static void diagnose_request(struct diagnosis *diagnosis, struct request *request,
                             const struct arguments *arguments, struct inputs *inputs) {
    static const struct request_options options = {.rates = DIAGNOSIS_RATES,
                                                   .groups = GROUP(PLUGINS),
                                                   .one_precision = true,
                                                   .rates_beside_log = true,
                                                   .has_hold_list = true};
    if (!given(arguments, FLAG_INTEGRATOR) && !given(arguments, FLAG_PLUGIN) &&
        !given(arguments, FLAG_RULE) && !given(arguments, FLAG_STEP))
        console_refuse("diagnose needs a loop, from --rule, --step, --plugin or --integrator; or "
                       "heights, from --seen");
    request_read(request, arguments, inputs, &options);
    const struct selection *integrators = &request->plan.integrators;
    if (budget_is_spent(&inputs->budget))
        console_give_up("%s " PAST_BUDGET, integrators->items[0]->method.name);
    if (integrators->count > 1)
        console_refuse("diagnose takes one loop, and here are %zu, starting with %s and %s; pick "
                       "one with --integrator",
                       integrators->count, integrators->items[0]->method.name,
                       integrators->items[1]->method.name);
    if (given(arguments, FLAG_MENDED) && !integrator_rule_text(integrators->items[0]))
        arguments_refuse(arguments, FLAG_MENDED,
                         "%s is compiled code, so it has no text to mend; write its step as a rule",
                         integrators->items[0]->method.name);
    struct series *series = plan_all_series(&request->plan);
    struct error error;
    bool is_judged = diagnose_loop(diagnosis,
                                   (struct inquiry){&request->plan, series, request->tolerance,
                                                    request->plan.axes[SETTING_HOLD]},
                                   &error);
    if (!is_judged && budget_is_spent(&diagnosis->budget))
        console_give_up("%s", error.text);
    if (!is_judged)
        console_refuse("%s%s%s", error.text, request->rule_note ? "; " : "",
                       request->rule_note ? request->rule_note : "");
    free(series);
}

static void check_mended_path(const struct arguments *arguments) {
    const char *mended = arguments->text[FLAG_MENDED], *rows = arguments->text[FLAG_OUTPUT];
    if (mended && strcmp(mended, "-") == 0)
        arguments_refuse(arguments, FLAG_MENDED, "the findings go to stdout; name a file");
    if (mended && rows && whole_file_is_same(mended, rows))
        arguments_refuse(arguments, FLAG_MENDED, "that is the --output too; name another");
}

static enum exit_code run(const struct arguments *arguments, struct inputs *inputs) {
    struct request request = {0};
    struct diagnosis diagnosis;
    check_mended_path(arguments);
    if (given(arguments, FLAG_SEEN))
        diagnose_sightings(&diagnosis, arguments, inputs);
    else
        diagnose_request(&diagnosis, &request, arguments, inputs);
    struct layout layout = studies_finding_layout(output_format(arguments));
    struct output output, mended = {0};
    output_open(&output, arguments, &layout);
    if (given(arguments, FLAG_MENDED))
        output_open_file(&mended, arguments, FLAG_MENDED);
    if (!given(arguments, FLAG_SEEN))
        notes_tell(&request, arguments, inputs);

    studies_write_findings(output.stream, &layout, &diagnosis);
    output_say(&output, diagnosis.words);
    output_say_lines(&output, diagnosis.diff, "");
    if (output_dialect(arguments) != DIALECT_RULE && diagnosis.mended) {
        char *code =
            loop_code_print(diagnosis.mended, output_dialect(arguments), &diagnosis.check.settings);
        output_say(&output, "The whole loop:");
        output_say_lines(&output, code, "    ");
        free(code);
    }
    if (mended.stream && diagnosis.mended)
        rule_write_like(diagnosis.check.design.rule, diagnosis.mended->text, mended.stream);
    if (mended.path && diagnosis.mended)
        output_close(&mended);
    output_close(&output);
    if (mended.path)
        console_note(diagnosis.mended
                         ? "wrote %s"
                         : "did not write %s, as no loop that holds is within the limits of a rule",
                     mended.path);
    if (mended.path && !diagnosis.mended)
        whole_file_abandon(&mended.file);
    bool holds = diagnosis.holds;
    diagnose_free(&diagnosis);
    request_free(&request);
    return holds ? EXIT_DONE : EXIT_CHECK_FAILED;
}

const struct command diagnose_command = {
    .name = "diagnose",
    .summary = "say why a jump changes with the frame rate, and mend it",
    .description = "Measures one loop against its own jump at the design rate: by default from 30 "
                   "to 240 Hz, with long and "
                   "short holds of the button. If the height, the airtime or the distance drifts, "
                   "it names the faulty lines, derives a mend, "
                   "checks that on jitter and a hitch too, and exits with 1. With --seen it works "
                   "from measured heights alone.",
    .scopes = LOOP_SCOPES | SCOPE(LANDING) | SCOPE(UNEVEN) | SCOPE(PACING),
    .idle = IDLE(ON_ONE_THREAD),
    .flags = FLAGS(LOOP_FLAGS, FLAG_TRIALS, FLAG_SEED, LOG_FLAGS, FLAG_WITHIN, FLAG_SEEN,
                   FLAG_MENDED, FLAG_LANGUAGE, TABLE_FLAGS),
    .examples = {{"A loop that holds",
                  "--step 'w = v - 600*dt; y += (v + w)/2*dt; v = w' --velocity 200"},
                 {"Gravity without dt, and its mend",
                  "--step 'v -= 10; y += v*dt' --velocity 100 --mended mended.rule"},
                 {"From heights that you measured in the game", "--seen 30=18.3,60=9.2,144=3.8"}},
    .run = run,
};
