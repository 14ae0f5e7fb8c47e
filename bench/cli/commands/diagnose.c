#include "bench/advice/diagnose/diagnose.h"
#include "bench/advice/rewrite/diff.h"
#include "bench/advice/rewrite/loop_code.h"
#include "bench/base/memory.h"
#include "bench/base/text.h"
#include "bench/cli/command.h"
#include "bench/cli/commands/findings.h"
#include "bench/cli/notes.h"
#include "bench/cli/output.h"
#include "bench/cli/result.h"
#include "bench/cli/selection.h"
#include "bench/core/rule/rule.h"
#include "bench/core/run/kernels.h"
#include "bench/core/study/verify.h"
#include "bench/present/tables/studies.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static struct measured_heights read_heights(const struct arguments *arguments) {
    for (enum flag_id flag = 0; flag < FLAG_COUNT; flag++) {
        bool fits = flag == FLAG_SEEN || flag == FLAG_VELOCITY || flag == FLAG_DESIGN_HZ ||
                    flag == FLAG_WITHIN ||
                    (flags_get(flag).section == SECTION_OUTPUT && flag != FLAG_LANGUAGE);
        if (!fits)
            arguments_refuse_together(arguments, FLAG_SEEN, flag);
    }
    struct measured_heights seen = {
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

static void diagnose_seen(struct diagnosis *diagnosis, const struct arguments *arguments,
                          const struct inputs *inputs) {
    struct measured_heights seen = read_heights(arguments);
    diagnose_heights(diagnosis, &seen, inputs->catalog);
    values_free(&seen.hz);
    values_free(&seen.heights);
}

// A fault of the run can stand in the way of a patch for the jump, so that is also tried alone.
static bool patch_height_alone(struct diagnosis *diagnosis, const struct request *request,
                               struct series series, struct game_request game) {
    struct game upright;
    struct error error;
    game.ignores_distance = true;
    if (!game_read(&upright, &game, &error)) {
        game_free(&upright);
        return false;
    }
    struct integrator loop = kernels_describe_rule(series.integrator->method.name, upright.rule);
    const struct integrator *whole = series.integrator;
    series.integrator = &loop;
    diagnosis_free(diagnosis);
    bool is_patched =
        diagnose_loop(diagnosis, &request->plan, &series, request->tolerance, &error) &&
        diagnosis->diff;
    diagnosis->owned[OWNED_ORIGINAL] = upright.rule;
    game_free(&upright);
    if (is_patched) {
        diagnosis_note(
            diagnosis, (struct span){0},
            text_create(
                "The distance is left out here. With it, no mend fits the script as a patch."));
    } else {
        series.integrator = whole;
        diagnosis_free(diagnosis);
        diagnose_loop(diagnosis, &request->plan, &series, request->tolerance, &error);
    }
    return is_patched;
}

static void patch_scripts(struct diagnosis *diagnosis, const struct request *request,
                          const struct series *series, const struct inputs *inputs) {
    if (!diagnosis_has_mend(diagnosis) || diagnosis->diff ||
        (series->integrator->moves_sideways && !diagnosis->jump_passes &&
         patch_height_alone(diagnosis, request, *series, inputs->game_request)))
        return;
    diagnosis_note(diagnosis, (struct span){0},
                   text_create("There is no patch, as none that only changes an expression or adds "
                               "a statement is enough. Make the changes by hand; --mended FILE "
                               "writes the mended loop as a rule."));
}

static void diagnose_request(struct diagnosis *diagnosis, struct request *request,
                             const struct arguments *arguments, struct inputs *inputs) {
    static const struct request_options options = {.rates = DIAGNOSIS_RATES,
                                                   .groups = GROUP(PLUGINS),
                                                   .one_precision = true,
                                                   .rates_beside_log = true,
                                                   .has_hold_list = true,
                                                   .has_tick_list = true,
                                                   .uses_native_tick = true,
                                                   .takes_any_launch = true};
    if (!given(arguments, FLAG_INTEGRATOR) && !given(arguments, FLAG_PLUGIN) &&
        !arguments_have_rule(arguments))
        console_refuse(
            "diagnose needs a loop, from --game, --rule, --step, --plugin or --integrator; or "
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
    static const enum flag_id of_text[] = {FLAG_MENDED, FLAG_PATCH, FLAG_LANGUAGE};
    for (size_t i = 0; i < COUNT_OF(of_text); i++)
        if (given(arguments, of_text[i]) && !integrator_rule_text(integrators->items[0]))
            arguments_refuse(
                arguments, of_text[i],
                "%s is compiled code, so it has no text to mend; write its step as a rule",
                integrators->items[0]->method.name);

    struct series *series = plan_all_series(&request->plan);
    struct error error;
    bool is_judged = diagnose_loop(diagnosis, &request->plan, series, request->tolerance, &error);
    if (is_judged && diagnosis->original && diagnosis->original->scripts)
        patch_scripts(diagnosis, request, series, inputs);
    free(series);
    if (is_judged)
        return;
    if (budget_is_spent(&diagnosis->budget))
        console_give_up("%s", error.text);
    launch_check(&request->plan, &request->rule_note, &error); // which may know a better reason
    console_refuse("%s%s%s", error.text, request->rule_note ? "; " : "",
                   request->rule_note ? request->rule_note : "");
}

static void check_paths(const struct arguments *arguments) {
    static const enum flag_id files[] = {FLAG_OUTPUT, FLAG_MENDED, FLAG_PATCH};
    for (size_t i = 1; i < COUNT_OF(files); i++) {
        const char *path = arguments->text[files[i]];
        if (path && strcmp(path, "-") == 0)
            arguments_refuse(arguments, files[i], "the findings go to stdout; name a file");
        for (size_t j = 0; path && j < i; j++)
            if (given(arguments, files[j]) && whole_file_is_same(path, arguments->text[files[j]]))
                arguments_refuse(arguments, files[i], "that is the --%s too; name another",
                                 flags_get(files[j]).name);
    }
}

// A patch names its files from the folder that it is applied in.
static const char *path_for_patch(const char *path) {
    char here[4096];
    size_t length = getcwd(here, sizeof here) ? strlen(here) : 0;
    if (length > 0 && strncmp(path, here, length) == 0 && path[length] == '/')
        path += length + 1;
    while (strncmp(path, "./", 2) == 0)
        path += 2;
    return *path == '/' || strstr(path, "../") ? text_file_name(path) : path;
}

static bool patch_tools_read(const struct rule *rule, const struct rule_file *file) {
    const char *line_end = rule->text + file->start + strcspn(rule->text + file->start, "\r\n");
    return !(file->encoding && strncmp(file->encoding, "UTF-", 4) == 0 &&
             file->encoding[4] != '8') &&
           !(line_end[0] == '\r' && line_end[1] != '\n');
}

// Returns the diff as text. In `out`, if that is not NULL, each file's lines are in its own
// encoding.
static char *write_patch(const struct diagnosis *diagnosis, const struct arguments *arguments,
                         FILE *out) {
    const struct rule *rule = diagnosis->original;
    char *diff = NULL;
    for (size_t i = 0; diagnosis->diff && i < rule->files.count; i++) {
        const struct rule_file *file = &rule->files.items[i];
        char *hunks = diff_hunks(rule, file, &diagnosis->patch);
        if (!hunks)
            continue;
        char *heading = diff_heading(path_for_patch(file->path));
        if (out && !patch_tools_read(rule, file))
            arguments_refuse(arguments, FLAG_PATCH,
                             "patch and git cannot read %s, for its encoding or its line ends; "
                             "save it as UTF-8 with LF or CRLF",
                             file->path);
        if (out) {
            fputs(heading, out);
            rule_write_as(file, hunks, out);
        }
        text_append_owned(&diff, heading);
        text_append_owned(&diff, hunks);
    }
    return diff;
}

static void write_mended(const struct diagnosis *diagnosis, FILE *out) {
    const struct rule_file *file =
        (diagnosis->original->scripts ? diagnosis->mended : diagnosis->original)->files.items;
    char *text =
        text_create("%s%s", file->had_mark ? BYTE_ORDER_MARK : "", diagnosis->mended->text);
    rule_write_as(file, text, out);
    free(text);
}

static const char *why_no_patch(const struct diagnosis *diagnosis) {
    if (diagnosis->mend == NOTHING_TO_MEND)
        return "there is nothing to change";
    return diagnosis_is_of_engine(diagnosis)
               ? "an engine is no file of yours; give your project with --game"
               : "no safe edit of the text mends it";
}

// `lack` says why there is nothing to write, or is NULL.
static void finish_file(struct output *file, const char *lack) {
    if (file->path && lack)
        whole_file_abandon(&file->file);
    else if (file->path)
        output_close(file);
}

// A file from an earlier run would pass for this one's.
static void tell_file(const struct output *file, const char *lack) {
    struct stat earlier;
    if (!file->path)
        return;
    if (!lack)
        console_note("wrote %s", file->path);
    else if (stat(file->path, &earlier) != 0 || !S_ISREG(earlier.st_mode))
        console_note("did not write %s, as %s", file->path, lack);
    else if (remove(file->path) == 0)
        console_note("did not write %s, as %s; the earlier file is removed", file->path, lack);
    else
        output_fail_to_write(file->path);
}

// A patch names its files from a game's root, or else as path_for_patch does.
static void tell_patch_folder(const struct diagnosis *diagnosis, const struct inputs *inputs) {
    const char *path = diagnosis->original->files.items->path, *name = text_file_name(path);
    bool is_game = diagnosis->original->scripts;
    if (is_game && *inputs->game.root)
        console_note("apply the patch in %s", inputs->game.root);
    else if (!is_game && path_for_patch(path) == name && name != path)
        console_note("apply the patch in %.*s", (int)(name - path), path);
    else
        console_note("apply the patch in this folder");
}

// A position under another name would pass unexamined.
static void tell_unmeasured(const struct rule *rule) {
    bool matters[MAX_SYMBOLS] = {[REGISTER_Y] = true};
    if (!rule || rule->scripts || rule->program.sideways)
        return;
    rule_add_influences(rule, matters);
    for (uint32_t i = 1; i < rule->nodes.count; i++) {
        const struct node *node = rule_node(rule, i);
        uint32_t target = node->kind == NODE_ASSIGN ? rule_target(rule, i) : REGISTER_Y;
        bool grows =
            !matters[target] &&
            (node->operation == OP_ADD || node->operation == OP_SUBTRACT ||
             (node->operation == OP_COPY && rule_mentions(rule, node->operands[1], target)));
        bool is_read = false;
        for (uint32_t j = 1; grows && j < rule->nodes.count; j++) {
            uint32_t statement = rule_statement_of(rule, j);
            is_read |= node_is_name(rule_node(rule, j), target) &&
                       (rule_node(rule, statement)->kind != NODE_ASSIGN ||
                        rule_target(rule, statement) != target);
        }
        if (grows && !is_read)
            console_note("%s is not measured, so its lines are not examined. If it is the sideways "
                         "position, call it x",
                         rule->symbols.items[target].name);
        matters[target] |= grows;
    }
}

// NULL if none was asked for, or there is no mend.
static char *code_of_mend(const struct diagnosis *diagnosis, enum dialect_id dialect) {
    if (dialect == DIALECT_RULE || !diagnosis->mended)
        return NULL;
    struct settings settings = diagnosis->check.settings;
    if (diagnosis->varies_tick && !rule_has_tick(diagnosis->mended))
        settings.schedule.tick_hz = diagnosis->tick_hz;
    return loop_code_print(diagnosis->mended, dialect, &settings, diagnosis->check.precision);
}

static enum exit_code run(const struct arguments *arguments, struct inputs *inputs) {
    struct request request = {0};
    struct diagnosis diagnosis;
    enum dialect_id dialect = output_dialect(arguments);
    check_paths(arguments);
    if (given(arguments, FLAG_SEEN))
        diagnose_seen(&diagnosis, arguments, inputs);
    else
        diagnose_request(&diagnosis, &request, arguments, inputs);

    struct layout layout = studies_finding_layout(output_format(arguments));
    struct output output, mended = {0}, patch = {0};
    output_open(&output, arguments, &layout);
    if (given(arguments, FLAG_MENDED))
        output_open_file(&mended, arguments, FLAG_MENDED);
    if (given(arguments, FLAG_PATCH))
        output_open_file(&patch, arguments, FLAG_PATCH);
    char *diff = write_patch(&diagnosis, arguments, patch.stream);
    char *code = code_of_mend(&diagnosis, dialect);
    if (!given(arguments, FLAG_SEEN))
        notes_tell(&request, arguments, inputs);
    tell_unmeasured(diagnosis.original);

    if (layout.format != FORMAT_TABLE || given(arguments, FLAG_FORMAT) ||
        given(arguments, FLAG_COLUMNS) || given(arguments, FLAG_DIGITS))
        studies_write_findings(output.stream, &layout, &diagnosis);
    findings_print(&output, &diagnosis, diff);
    if (code)
        output_say(&output, "The whole loop:");
    output_say_lines(&output, code, "    ");
    if (result_is_wanted())
        findings_set_result(&diagnosis, diff, code);

    const char *no_mend = diagnosis.mended ? NULL : "no mend was found that holds";
    const char *no_patch = diff ? NULL : why_no_patch(&diagnosis);
    if (mended.stream && diagnosis.mended)
        write_mended(&diagnosis, mended.stream);
    finish_file(&mended, no_mend);
    finish_file(&patch, no_patch);
    output_close(&output);
    tell_file(&mended, no_mend);
    tell_file(&patch, no_patch);
    if (diff && (patch.path || diagnosis.original->scripts))
        tell_patch_folder(&diagnosis, inputs);

    bool passes = diagnosis.passes;
    free(diff);
    free(code);
    diagnosis_free(&diagnosis);
    request_free(&request);
    return passes ? EXIT_DONE : EXIT_CHECK_FAILED;
}

const struct command diagnose_command = {
    .name = "diagnose",
    .summary = "say why a jump changes with the frame rate, and mend it",
    .description = "Measures one loop against its own jump at the design rate: by default from 30 "
                   "to 240 Hz, with long and "
                   "short holds of the button. If the height, the airtime or the distance drifts, "
                   "it names the faulty lines, derives a mend, "
                   "checks that on jitter and a hitch too, and exits with 1. With a list for "
                   "--tick, it examines the lines inside a tick. With --height, it mends the jump "
                   "to reach that. With --seen it works "
                   "from measured heights alone.",
    .scopes = LOOP_SCOPES | SCOPE(LANDING) | SCOPE(UNEVEN) | SCOPE(PACING),
    .makes_own_trials = true,
    .idle = IDLE(ON_ONE_THREAD),
    .flags = FLAGS(LOOP_FLAGS, FLAG_TRIALS, FLAG_SEED, LOG_FLAGS, FLAG_WITHIN, FLAG_SEEN,
                   FLAG_MENDED, FLAG_PATCH, FLAG_RESULT, FLAG_LANGUAGE, TABLE_FLAGS),
    .use = FOR_YOUR_GAME,
    .everyday = FLAGS(FLAG_GAME, FLAG_RULE, FLAG_HEIGHT, FLAG_PATCH),
    .examples = {{"A loop that holds",
                  "--step 'w = v - 600*dt; y += (v + w)/2*dt; v = w' --velocity 200"},
                 {"Gravity without dt, and its mend",
                  "--step 'v -= 10; y += v*dt' --velocity 100 --mended mended.rule"},
                 {"From heights that you measured in the game", "--seen 30=18.3,60=9.2,144=3.8"}},
    .run = run,
};
