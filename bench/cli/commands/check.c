#include "bench/base/memory.h"
#include "bench/base/text.h"
#include "bench/cli/command.h"
#include "bench/cli/jump_sheet.h"
#include "bench/cli/output.h"
#include "bench/cli/result.h"
#include "bench/cli/selection.h"
#include "bench/core/run/series.h"
#include "bench/present/tables/rulings.h"
#include "report/format/junit.h"

#define CHECKED_RATES "30:240"

// A line for each bound that it misses; or NULL.
static char *describe_failure(const struct ruling *ruling) {
    const struct verdict *verdict = &ruling->verdict;
    char *text = verdict->runs ? NULL : text_create("no jump lands within the log");
    for (enum bound bound = 0; bound < BOUND_COUNT && verdict->runs; bound++) {
        if (!bounds_have(&verdict->bounds, bound) || verdict_passes_bound(verdict, bound))
            continue;
        double hold = verdict->worst[bound].series.settings.hold;
        text_append(&text, "%s", text ? "\n" : "");
        if (isfinite(hold))
            text_append(&text, "with a hold of %.7g s, ", hold);
        text_append_owned(&text,
                          requirement_describe_worst(ruling->requirement->plan, verdict, bound));
    }
    return console_spell_flags(text);
}

static void write_junit(FILE *out, const struct rulings *rulings) {
    struct test_case *cases = memory_allocate(rulings->count, sizeof *cases);
    bool has_several_loops =
        rulings->count > 1 && rulings->items[0].requirement == rulings->items[1].requirement;
    for (size_t i = 0; i < rulings->count; i++) {
        const struct ruling *ruling = &rulings->items[i];
        char *loop = series_name(&ruling->series);
        if (ruling->series.correction.kind != NO_CORRECTION)
            text_append(&loop, " + %s", series_correction_text(ruling->series.correction).text);
        char *name =
            text_create("%s", ruling->requirement->name ? ruling->requirement->name : "jump");
        if (has_several_loops)
            text_append(&name, " (%s)", loop);
        cases[i] = (struct test_case){name, loop, describe_failure(ruling), ruling->seconds};
    }
    junit_write(out, cases, rulings->count);
    for (size_t i = 0; i < rulings->count; i++) {
        free((char *)cases[i].name);
        free((char *)cases[i].group);
        free((char *)cases[i].failure);
    }
    free(cases);
}

static _Noreturn void refuse_without_bound(const struct arguments *arguments) {
    console_refuse("check has no bound, so nothing could fail; give --min-apex, --max-apex, "
                   "--min-distance, --max-distance or --within%s",
                   given(arguments, FLAG_JUMPS) ? ", or a column such as Min apex or Gap" : "");
}

static enum exit_code run(const struct arguments *arguments, struct inputs *inputs) {
    struct jump_sheet jumps;
    bool has_bound = false;
    for (enum flag_id flag = FLAG_MIN_APEX; flag <= FLAG_WITHIN; flag++)
        has_bound |= given(arguments, flag);
    if (!has_bound && !given(arguments, FLAG_JUMPS))
        refuse_without_bound(arguments);
    jump_sheet_read(&jumps, arguments, inputs,
                    &(struct request_options){
                        .rates = CHECKED_RATES,
                        .groups = given(arguments, FLAG_PLUGIN) ? GROUP(PLUGINS) | GROUP(RULES) : 0,
                        .has_axes = true,
                        .needs_metrics = true,
                        .uses_native_tick = true,
                        .gives_verdict = true});
    if (!has_bound && !jump_sheet_has_bounds(&jumps))
        refuse_without_bound(arguments);
    struct requirements requirements = jump_sheet_requirements(&jumps, arguments);

    struct layout layout = rulings_layout(requirements, output_format(arguments));
    if (layout.format == FORMAT_JUNIT && given(arguments, FLAG_COLUMNS))
        arguments_refuse(arguments, FLAG_COLUMNS, "JUnit has no columns; leave it out");
    struct output output;
    output_open(&output, arguments, &layout);
    jump_sheet_tell_notes(&jumps, arguments, inputs);

    struct rulings rulings =
        requirements_judge(requirements, console_watch("checking", !output.path));
    if (layout.format == FORMAT_JUNIT)
        write_junit(output.stream, &rulings);
    else
        rulings_write(output.stream, &layout, &rulings);
    char *words = rulings_describe(&rulings);
    output_say(&output, words);
    output_close(&output);
    if (result_is_wanted()) {
        struct result_rows rows;
        layout = rulings_layout(requirements, FORMAT_JSON);
        layout_show(&layout, layout_find(&layout, "status"));
        rulings_write(result_open_rows(&rows), &layout, &rulings);
        result_set("rows", result_close_rows(&rows));
        result_set("summary", result_text(words));
    }

    bool passes = verdict_passes(&rulings_tightest(&rulings)->verdict);
    free(words);
    free(rulings.items);
    free(requirements.items);
    jump_sheet_free(&jumps);
    return passes ? EXIT_DONE : EXIT_CHECK_FAILED;
}

const struct command check_command = {
    .name = "check",
    .summary = "hold a level's jumps to their bounds, at every frame rate",
    .description =
        "Steps one jump, or each of a sheet, by default from 30 to 240 Hz, and gives the worst "
        "margin to "
        "each bound. With a rule or a plugin it runs only those. A run that is short of its ledge, "
        "diverges or is unsupported fails. It exits with 1 on any failure, and with 2 if there is "
        "no bound.",
    .scopes = RUN_SCOPES | SCOPE(HITCH),
    .flags = FLAGS(RUN_FLAGS, BOUND_FLAGS, FLAG_WITHIN, FLAG_JUMPS, FLAG_RESULT, TABLE_FLAGS),
    .use = FOR_YOUR_GAME,
    .everyday = FLAGS(FLAG_GAME, FLAG_INTEGRATOR, FLAG_MIN_APEX, FLAG_MIN_DISTANCE, FLAG_JUMPS),
    .examples =
        {{"Can this jump always clear a gap of 3.5 onto a ledge?",
          "--height 3 --time 0.4 --speed 6 --land-at 2 --min-distance 3.5 --integrator verlet"},
         {"Even through a hitch, for a CI system",
          "--height 3 --time 0.4 --min-apex 2.9 --integrator verlet --hitch 100ms --format junit"}},
    .run = run,
};
