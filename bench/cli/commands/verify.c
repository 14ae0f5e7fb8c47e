#include "bench/study/verify.h"
#include "bench/base/progress.h"
#include "bench/cli/command.h"
#include "bench/cli/output.h"
#include "bench/cli/selection.h"

static const struct column columns[] = {
    {"claim", STYLE_TEXT, NULL},  {"cases", STYLE_NUMBER, NULL}, {"worst", STYLE_BRIEF, NULL},
    {"limit", STYLE_BRIEF, NULL}, {"result", STYLE_TEXT, NULL},
};

static enum exit_code run(const struct arguments *arguments) {
    uint64_t seed = arguments_count(arguments, FLAG_SEED, 0, UINT64_MAX, 0);
    struct selection selection;
    read_selection(&selection, arguments, USUAL_INTEGRATORS);
    struct output output;
    output_open(&output, arguments);

    struct claims claims = {0};
    progress_name("verifying");
    verify_formulas(&claims, seed);
    for (size_t i = 0; i < selection.count; i++) {
        if (!verify_integrator(&claims, selection.items[i], seed))
            console_note("%s has no defined lag, so the law makes no claim about it",
                         selection.items[i]->method.name);
        progress_set((double)(i + 1) / (double)selection.count);
    }

    struct table table;
    table_begin(&table, output.stream, LAYOUT_OF(columns, output.format));
    size_t failures = 0;
    for (size_t i = 0; i < claims.count; i++) {
        const struct claim *claim = &claims.items[i];
        failures += !claim_holds(claim);
        table_add(&table, (struct cell[]){text_cell(claim->text), count_cell(claim->cases),
                                          number_cell(claim->worst), number_cell(claim->limit),
                                          text_cell(claim_holds(claim) ? "pass" : "fail")});
    }
    finish_sheet(&table);
    output_close(&output);
    if (failures)
        console_note("%zu of %zu claims do not hold", failures, claims.count);
    claims_free(&claims);
    return failures ? EXIT_CHECK_FAILED : EXIT_DONE;
}

const struct command verify_command = {
    .name = "verify",
    .summary = "measure each claim of the u*dt/2 law",
    .description = "Steps hundreds of seeded random jumps, on and off whole frames, and holds each "
                   "integrator to the law with its own lag. Each claim names the unit of its worst "
                   "case and limit. If a claim fails, it exits with 1.",
    .flags = SELECTION_FLAGS | FLAG(SEED) | TABLE_FLAGS,
    .examples = {{"The built-in methods", ""},
                 {"The engine models, on other cases", "--integrator engines --seed 7"}},
    .run = run,
};
