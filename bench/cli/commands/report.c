#include "bench/sections/report.h"
#include "bench/base/memory.h"
#include "bench/cli/command.h"
#include "bench/cli/output.h"
#include "bench/cli/request.h"
#include "report/plot/figure.h"

#include <string.h>

static unsigned read_pictures(const struct arguments *arguments) {
    int chosen[PICTURE_COUNT];
    unsigned pictures = 1U << PICTURE_SVG; // the page shows these
    for (size_t i = arguments_choices(arguments, FLAG_FIGURES, chosen); i > 0; i--)
        pictures |= 1U << chosen[i - 1];
    return pictures;
}

static _Noreturn void fail_to_write(const struct folder *folder) {
    console_give_up("cannot write the report in %s: %s", folder->path, strerror(folder->error));
}

static enum exit_code run(const struct arguments *arguments) {
    unsigned pictures = read_pictures(arguments);
    struct request request;
    request_read(
        &request, arguments,
        &(struct request_rules){.rates = CHOICE_RATES, .chooses = true, .rates_beside_log = true});
    const char *path = given(arguments, FLAG_OUTPUT) ? arguments->text[FLAG_OUTPUT] : "out";
    struct folder folder;
    if (!folder_open(&folder, path))
        fail_to_write(&folder);
    request_announce(&request);

    struct brief brief = {.plan = &request.plan,
                          .bounds = request.bounds,
                          .tolerance = request.tolerance,
                          .trials = given(arguments, FLAG_TRIALS) ? request.jitter_trials : 0,
                          .corrections_given =
                              given(arguments, FLAG_CORRECTION) || given(arguments, FLAG_LAUNCH),
                          .title = arguments->text[FLAG_TITLE],
                          .log_description = request.log.description,
                          .log_warning = request.log.warning,
                          .pictures = pictures};
    console_watch(false);
    char *trouble = write_report(&brief, &folder);
    console_unwatch();
    const char *log = log_path(arguments);
    if (log && folder_would_replace(&folder, log))
        arguments_refuse(arguments, FLAG_FRAMES,
                         "the report would replace it; move it, or use another --output");
    if (!folder_commit(&folder))
        fail_to_write(&folder);
    if (trouble)
        console_give_up("wrote %s/index.html, but %s", path, trouble);
    console_note("wrote %s/index.html", path);
    request_free(&request);
    return EXIT_DONE;
}

const struct command report_command = {
    .name = "report",
    .summary = "write a page with the finding, a recommendation and figures",
    .description =
        "Writes index.html into the --output folder (default: out), with each figure's data, "
        "gnuplot script and picture beside it. It touches no other file there. --min-apex and "
        "--max-apex set the ledge and ceiling of its figures on uneven frames. Without gnuplot or "
        "hyperfine it writes the rest, and exits with 3.",
    .flags = RUN_FLAGS | BOUND_FLAGS | FLAG(WITHIN) | FLAG(OUTPUT) | FLAG(FIGURES) | FLAG(TITLE),
    .examples = {{"For your jump", "--height 3 --time 0.4 --output out"},
                 {"For a blog post about two engines",
                  "--integrator box2d,chipmunk --figures png,pdf --output engines"}},
    .run = run,
};
