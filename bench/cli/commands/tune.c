#include "bench/advice/tune/tune.h"
#include "bench/base/text.h"
#include "bench/cli/command.h"
#include "bench/cli/notes.h"
#include "bench/cli/output.h"
#include "bench/cli/selection.h"
#include "bench/core/rule/rule.h"

#include <string.h>

static const struct column columns[] = {
    {"integrator", STYLE_TEXT, NULL}, {"hz", STYLE_NUMBER, NULL},
    {"velocity", STYLE_EXACT, NULL},  {"gravity", STYLE_EXACT, NULL},
    {"apex", STYLE_LENGTH, NULL},     {"apex_frame", STYLE_NUMBER, NULL},
};

// At most one of these is set.
struct goal {
    const char *constant;
    struct series shipped;
    struct rate shipped_rate;
    double kept_gravity;
};

// The integrator that --from names, and its rate.
static const struct integrator *read_origin(const struct arguments *arguments,
                                            const struct catalog *catalog, struct rate *rate) {
    const char *text = arguments->text[FLAG_FROM], *at = strrchr(text, '@');
    if (!at || at == text)
        arguments_refuse(arguments, FLAG_FROM,
                         "write the shipped integrator and its rate, as in semi-implicit-euler@60");
    *rate = rate_from_hz(arguments_value(arguments, FLAG_FROM, at + 1, RATE, ABOVE_ZERO));
    char *name = text_create("%.*s", (int)(at - text), text),
         *where = text_create("--from %.300s", text);
    const struct integrator *origin = selection_find(catalog, name, where);
    free(name);
    free(where);
    return origin;
}

static struct series shipped_series(const struct plan *asked, const struct integrator *origin,
                                    struct rate *rate) {
    struct plan plan = *asked;
    plan.settings.substeps = 1;
    plan.integrators = (struct selection){{origin}, 1};
    plan_use_even_rates(&plan, &(struct values){.items = &rate->hz, .count = 1});
    struct error error;
    if (!plan_check(&plan, &error))
        console_refuse("--from: %s", error.text);
    struct settings settings = plan_first_variant(&plan);
    return series_plain(&settings, origin);
}

static void check_integrators(const struct plan *plan, const struct arguments *arguments) {
    const char *constant = arguments->text[FLAG_VARY];
    for (size_t i = 0; i < plan->integrators.count; i++) {
        const struct integrator *integrator = plan->integrators.items[i];
        if (constant)
            request_check_constant(arguments, FLAG_VARY, &(struct selection){{integrator}, 1},
                                   constant);
        else if (integrator->brings_constants)
            console_refuse("%s brings its own constants, so it has no launch and gravity to tune; "
                           "name one of them with --vary",
                           integrator->method.name);
    }
    if (constant && !plan_needs_jump(plan) && !given(arguments, FLAG_HEIGHT))
        arguments_refuse(arguments, FLAG_VARY, "give the --height that it should reach");
    const struct overrides *overrides = &plan->settings.overrides;
    if (constant &&
        (settings_find_override(overrides, constant) >= 0 || overrides->count == MAX_OVERRIDES))
        arguments_refuse(arguments, FLAG_VARY, "leave out its --set, and set at most %d others",
                         MAX_OVERRIDES - 1);
}

static bool add_tuning(struct table *table, const struct goal *goal, const struct series *series,
                       struct rate rate) {
    const char *name = series->integrator->method.name;
    struct tuning tuning;
    struct error error;
    bool found;
    if (goal->constant)
        found = tune_constant(series, rate, goal->constant, &tuning, &error);
    else if (goal->shipped.integrator)
        found = tune_to_arc(series, rate, &goal->shipped, goal->shipped_rate, &tuning, &error);
    else
        found = tune_to_height(series, schedule_typical_step(&series->settings.schedule, rate.dt),
                               goal->kept_gravity, &tuning, &error);
    if (!found) {
        console_note("no constants for %s at %.7g Hz: %s", name, rate.hz, error.text);
        table_add(table,
                  (struct cell[COUNT_OF(columns) + 1]){text_cell(name), number_cell(rate.hz)});
        return false;
    }
    table_add(table,
              (struct cell[]){text_cell(name), number_cell(rate.hz), number_cell(tuning.velocity),
                              number_cell(tuning.gravity), number_cell(tuning.apex),
                              count_cell(tuning.apex_frame),
                              number_cell(goal->constant ? tuning.constant : tuning.arc_error)});
    return true;
}

static enum exit_code run(const struct arguments *arguments, struct inputs *inputs) {
    arguments_refuse_together(arguments, FLAG_FROM, FLAG_VARY);
    struct goal goal = {
        .constant = arguments->text[FLAG_VARY],
        .kept_gravity = fabs(arguments_number(arguments, FLAG_GRAVITY, PLAIN_NUMBER, NOT_ZERO, 0))};
    const struct integrator *origin =
        given(arguments, FLAG_FROM) ? read_origin(arguments, inputs->catalog, &goal.shipped_rate)
                                    : NULL;
    struct request_options options = {.rates = USUAL_RATES,
                                      .needs_metrics = !origin || !origin->brings_constants,
                                      .one_precision = true};
    struct request request;
    request_read(&request, arguments, inputs, &options);
    struct settings asked = plan_first_variant(&request.plan);
    if (!origin && !goal.constant && settings_have_cut(&asked) && asked.hold < asked.jump.time)
        arguments_refuse(arguments, FLAG_CUT,
                         "tune aims at the whole jump's height, which a hop that is cut does not "
                         "reach; leave it out");
    const struct plan *plan = &request.plan;
    check_integrators(plan, arguments);
    if (origin)
        goal.shipped = shipped_series(plan, origin, &goal.shipped_rate);

    char *column = text_create("set_%s", goal.constant ? goal.constant : "");
    struct layout layout = LAYOUT_OF(columns, output_format(arguments));
    if (origin || goal.constant)
        layout_add(&layout, origin ? (struct column){"arc_error", STYLE_BRIEF, NULL}
                                   : (struct column){column, STYLE_EXACT, NULL});
    layout_fit_length(&layout, origin ? goal.shipped.settings.jump.height : plan->min_height);
    struct output output;
    output_open(&output, arguments, &layout);
    // It is only a start for the search, if the shipped rule brings its own constants.
    request.plan.assumes_jump = false;
    notes_tell(&request, arguments, inputs);
    static const enum flag_id of_the_fall[] = {FLAG_FALL_GRAVITY, FLAG_MAX_FALL};
    for (size_t i = 0; i < COUNT_OF(of_the_fall) && !origin; i++)
        notes_tell_idle(arguments,
                        (struct idle_flag){of_the_fall[i], "only the way up is measured"});

    struct progress progress = console_watch("tuning", !output.path);
    struct table table;
    table_begin(&table, output.stream, &layout);
    struct series *series = plan_all_series(plan);
    size_t rates = plan->rates.count, count = plan_series_per_variant(plan) * rates;
    bool all_tuned = true;
    for (size_t i = 0; i < count && !ferror(output.stream); i++) {
        all_tuned &= add_tuning(&table, &goal, &series[i / rates], plan_rate(plan, i % rates, 0));
        progress_set(progress, (double)(i + 1) / (double)count);
    }
    table_end(&table);
    output_close(&output);
    free(series);
    free(column);
    request_free(&request);
    return all_tuned ? EXIT_DONE : EXIT_CHECK_FAILED;
}

const struct command tune_command = {
    .name = "tune",
    .summary = "find the constants that make one loop peak exactly",
    .description =
        "Gives the launch velocity and gravity with which one integrator at one fixed rate peaks "
        "at exactly the wanted height, on the frame nearest the wanted time. A gravity that you "
        "give is kept, and only the launch moves. With --from it keeps a shipped arc instead, and "
        "with --vary it moves one constant of a rule. The apex comes from stepping what it found. "
        "Where nothing can do it, it says why and exits with 1.",
    .scopes = LOOP_SCOPES,
    .idle = IDLE(ON_ONE_THREAD, WITHOUT_DISTANCE),
    .flags = FLAGS(LOOP_FLAGS, FLAG_FROM, FLAG_VARY, TABLE_FLAGS),
    .use = FOR_YOUR_GAME,
    .everyday = FLAGS(FLAG_HEIGHT, FLAG_TIME, FLAG_INTEGRATOR, FLAG_HZ),
    .examples =
        {{"For a 60 Hz loop", "--height 3 --time 0.4 --integrator semi-implicit-euler --hz 60"},
         {"Keep Unity's gravity", "--height 1.7 --gravity -9.81 --integrator unity --dt 0.02"},
         {"Move a shipped jump to another loop and rate",
          "--velocity 15 --gravity 37.5 --from semi-implicit-euler@60 --integrator verlet --hz "
          "120"},
         {"A constant of your own rule", "--step 'const jump = 9; launch { v = jump }; v -= 30*dt; "
                                         "y += v*dt' --vary jump --height 2 --hz 60"}},
    .run = run,
};
