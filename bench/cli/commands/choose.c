#include "bench/base/memory.h"
#include "bench/base/progress.h"
#include "bench/cli/help.h"
#include "bench/cli/output.h"
#include "bench/cli/request.h"
#include "bench/study/advice.h"
#include "report/format/escape.h"

#include <string.h>

// Beside a table as a paragraph; beside data for a program, as notes.
static void give_advice(FILE *table, const char *words, char *code) {
    if (!words)
        return;
    if (table) {
        char *plain = text_create_escaped(words, AS_PLAIN);
        fputc('\n', table);
        help_print_wrapped(table, plain, 0);
        free(plain);
    } else {
        console_note("%s", words);
    }
    while (code) {
        const char *line = strsep(&code, "\n");
        if (table) {
            fputs("    ", table);
            escape_print(table, line, AS_PLAIN);
            fputc('\n', table);
        } else {
            console_note("    %s", line);
        }
    }
}

static enum exit_code run(const struct arguments *arguments) {
    struct request request;
    request_read(&request, arguments,
                 &(struct request_rules){.rates = CHOICE_RATES, .chooses = true});
    struct output output;
    output_open(&output, arguments);
    request_announce(&request);

    progress_name("measuring");
    struct choice choice = choose(&request.plan, request.tolerance, request.jitter_trials);
    write_candidates(output.stream, output.format, &choice);
    struct advice advice = advise(&choice);
    FILE *table = output.format == FORMAT_TABLE ? output.stream : NULL;
    give_advice(table, advice.verdict, advice.verdict_code);
    give_advice(table, advice.euler, advice.euler_code);
    output_close(&output);
    if (advice.warning)
        console_note("%s", advice.warning);

    bool met = choice.candidates[0].meets;
    advice_free(&advice);
    free(choice.candidates);
    request_free(&request);
    return met ? EXIT_DONE : EXIT_CHECK_FAILED;
}

const struct command choose_command = {
    .name = "choose",
    .summary = "recommend an integrator for a jump and its frame rates",
    .description =
        "Measures each integrator with no correction and with the matched one, by default at "
        "dense rates from 24 to 240 Hz. It ranks by meeting the tolerance, then needing no "
        "correction, then force evaluations a step, then the order of `list`; never by timing. If "
        "nothing meets the tolerance, it gives the nearest and exits with 1.",
    .flags = RUN_FLAGS | FLAG(WITHIN) | TABLE_FLAGS,
    .examples = {{"For a platformer", "--height 3 --time 0.4 --hz 30:240"},
                 {"With drag, to a tighter tolerance",
                  "--height 3 --time 0.4 --drag 2 --within 0.5%"}},
    .run = run,
};
