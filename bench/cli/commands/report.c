#include "bench/cli/command.h"
#include "bench/cli/commands/brief.h"
#include "bench/cli/jump_sheet.h"
#include "bench/cli/notes.h"
#include "bench/cli/spelling.h"
#include "report/plot/script.h"

static enum exit_code run(const struct arguments *arguments, struct inputs *inputs) {
    int chosen[PICTURE_COUNT];
    unsigned pictures = 1U << PICTURE_SVG; // the page shows these
    for (size_t i = arguments_choices(arguments, FLAG_FIGURES, chosen); i > 0; i--)
        pictures |= 1U << chosen[i - 1];
    struct figure_style style = brief_read_style(arguments);
    brief_read_labels(arguments, inputs->catalog);
    struct request_options options = brief_request_options;
    options.has_hold_list = options.gives_verdict = options.picks_loop = true;
    struct jump_sheet jumps;
    jump_sheet_read(&jumps, arguments, inputs, &options);
    struct requirements requirements = jump_sheet_requirements(&jumps, arguments);
    const char *path = given(arguments, FLAG_OUTPUT) ? arguments->text[FLAG_OUTPUT] : "out";
    struct folder folder;
    brief_open_folder(&folder, path, "the report");
    jump_sheet_tell_notes(&jumps, arguments, inputs);

    struct plan drawn = plan_simplest(&jumps.requests->plan);
    drawn.progress = console_watch("measuring", false);
    struct brief brief = brief_of(jumps.requests, arguments, inputs, style);
    brief.plan = &drawn;
    brief.requirements = requirements;
    brief.pictures = pictures;
    char *command = spelling_of_command(arguments);
    brief.command = command;
    char *trouble = report_write(&brief, &folder);
    brief_commit_folder(&folder, arguments, "the report");
    if (trouble)
        console_give_up("wrote %s/index.html, but %s", path, trouble);
    console_note("wrote %s/index.html", path);
    free(command);
    free(requirements.items);
    jump_sheet_free(&jumps);
    return EXIT_DONE;
}

const struct command report_command = {
    .name = "report",
    .summary = "write a page with the finding, a recommendation and figures",
    .description =
        "Writes index.html into the --output folder (default: out), with each figure's data, "
        "gnuplot script and picture beside it. It touches no other file there. It takes the "
        "bounds, jumps, holds and hitch of check, and recommends a loop that passes them all. "
        "Without gnuplot or "
        "hyperfine it writes the rest, and exits with 3.",
    .scopes = RUN_SCOPES | SCOPE(HITCH),
    .flags = FLAGS(RUN_FLAGS, BOUND_FLAGS, FLAG_WITHIN, FLAG_JUMPS, FLAG_OUTPUT, FLAG_FIGURES,
                   STYLE_FLAGS),
    .use = FOR_PLOTTING,
    .everyday = FLAGS(FLAG_HEIGHT, FLAG_TIME, FLAG_INTEGRATOR, FLAG_UNIT, FLAG_OUTPUT),
    .examples = {{"For your jump", "--height 3 --time 0.4 --output out"},
                 {"For a blog post about two engines",
                  "--integrator box2d,chipmunk --figures png,pdf --output engines"}},
    .run = run,
};
