#include "bench/cli/command.h"
#include "bench/cli/commands/brief.h"
#include "bench/cli/jump_sheet.h"
#include "bench/cli/notes.h"
#include "bench/cli/output.h"
#include "bench/cli/spelling.h"
#include "bench/present/figures/figures.h"
#include "bench/present/figures/sweep_figure.h"
#include "report/files/program.h"
#include "report/plot/draw.h"

#include <string.h>

#define DENSE_RATES "24:240"

static const struct column columns[] = {{"figure", STYLE_TEXT, NULL}, {"shows", STYLE_TEXT, NULL}};

struct target {
    char *folder_path, *stem;
    struct drawing drawing;
    struct folder folder;
};

static enum exit_code list_figures(const struct arguments *arguments) {
    for (enum flag_id flag = 0; flag < FLAG_COUNT; flag++)
        if (flag < FLAG_FORMAT || flag > FLAG_OUTPUT)
            notes_tell_idle(arguments,
                            (struct idle_flag){flag, "with no figure, plot only lists them"});
    struct layout layout = LAYOUT_OF(columns, output_format(arguments));
    struct output output;
    output_open(&output, arguments, &layout);
    struct table table;
    table_begin(&table, output.stream, &layout);
    for (const struct figure_maker *maker = figures_makers; maker->name; maker++)
        table_add(&table, (struct cell[]){text_cell(maker->name), text_cell(maker->summary)});
    table_end(&table);
    output_close(&output);
    return EXIT_DONE;
}

static const struct figure_maker *find_figure(const char *name) {
    struct suggestion suggestion = {.typed = name};
    for (const struct figure_maker *maker = figures_makers; maker->name; maker++)
        suggestion_offer(&suggestion, maker->name);
    if (!figures_find(name))
        console_refuse("unknown figure '%.80s'%s `jumpbench plot` lists them", name,
                       arguments_hint(&suggestion, "", ".").text);
    return figures_find(name);
}

static struct target read_target(const struct arguments *arguments, const char *usual_stem) {
    const char *path = arguments->text[FLAG_OUTPUT], *file = path ? text_file_name(path) : "",
               *dot = strrchr(file, '.');
    int kind = path ? PICTURE_COUNT : PICTURE_SVG;
    for (int i = 0; dot && dot > file && i < PICTURE_COUNT; i++)
        if (strcmp(dot + 1, script_picture_extensions[i]) == 0)
            kind = i;
    if (kind == PICTURE_COUNT)
        arguments_refuse(arguments, FLAG_OUTPUT, "name a file that ends in .svg, .png or .pdf");
    struct target target = {
        .folder_path =
            path && file > path ? text_create("%.*s", (int)(file - path), path) : text_create("./"),
        .stem = dot ? text_create("%.*s", (int)(dot - file), file) : text_create("%s", usual_stem)};
    target.drawing =
        (struct drawing){target.stem, target.stem, 1U << kind, brief_read_style(arguments)};
    return target;
}

static size_t read_column(const struct arguments *arguments, enum flag_id flag,
                          const struct layout *layout) {
    if (!given(arguments, flag))
        console_refuse("a figure of a sweep needs both --x and --y, as in --x hz --y apex");
    size_t column = output_find_column(arguments, flag, layout, arguments->text[flag]);
    if (layout->columns[column].style == STYLE_TEXT)
        arguments_refuse(
            arguments, flag,
            "that column holds words; give it a list, and each gets a curve of its own");
    return column;
}

static void make_sweep_figure(struct figure *figure, struct request *request, struct traits *traits,
                              const struct arguments *arguments, struct inputs *inputs) {
    static const struct request_options by_rate = {.rates = DENSE_RATES, .has_axes = true},
                                        by_setting = {.rates = "60", .has_axes = true};
    const char *x = given(arguments, FLAG_X) ? arguments->text[FLAG_X] : "";
    request_read(request, arguments, inputs,
                 strcmp(x, "hz") == 0 || strcmp(x, "dt") == 0 ? &by_rate : &by_setting);
    series_columns_add_plan(traits, &request->plan);
    struct layout layout = runs_layout(traits, FORMAT_TABLE);
    struct sweep_axes axes = {traits,
                              &layout,
                              read_column(arguments, FLAG_X, &layout),
                              read_column(arguments, FLAG_Y, &layout),
                              false,
                              false};
    int chosen[2];
    for (size_t i = arguments_choices(arguments, FLAG_LOG, chosen); i > 0; i--)
        *(chosen[i - 1] ? &axes.log_y : &axes.log_x) = true;
    struct error error;
    request->plan.progress = console_watch("sweeping", false);
    if (!sweep_figure_make(&request->plan, &axes, figure, &error))
        console_refuse_error(&error);
    figure_tell_curves_apart(figure);
    figure_put_unit(figure, arguments->text[FLAG_UNIT]);
    // Only the metrics that were given, since the others may follow an axis.
    figures_state_setting(figure, &request->plan, &request->plan.settings, ~0U);
    for (enum flag_id flag = FLAG_MIN_APEX; flag <= FLAG_WITHIN; flag++)
        notes_tell_idle(arguments, (struct idle_flag){flag, "a figure of a sweep checks nothing"});
}

static void make_named_figure(struct figure *figure, struct request *request, struct target *target,
                              const struct arguments *arguments, struct inputs *inputs) {
    const struct figure_maker *maker = find_figure(arguments->operand);
    for (enum flag_id flag = FLAG_X; flag <= FLAG_LOG; flag++)
        if (given(arguments, flag))
            arguments_refuse(arguments, flag, "%s has axes of its own; leave out one or the other",
                             maker->name);
    request_read(request, arguments, inputs, &brief_request_options);
    request->plan.progress = console_watch("measuring", false);
    struct brief brief = brief_of(request, arguments, inputs, target->drawing.style);
    struct jump_sheet one = {.requests = request, .count = 1};
    brief.requirements = jump_sheet_requirements(&one, arguments);
    struct context context;
    context_open(&context, &brief, &target->folder);
    context.progress = request->plan.progress;
    struct error error;
    bool is_made = figures_make(&context, maker, figure, &error);
    if (context.trouble)
        console_give_up("%s", context.trouble);
    if (!is_made)
        console_refuse_error(&error);
    console_unwatch();
    figure_notes_tell(&context, maker, arguments);
    context_close(&context);
    free(brief.requirements.items);
}

// Without gnuplot it still leaves the data and the script.
static void draw(struct target *target, const struct figure *figure,
                 const struct arguments *arguments) {
    const struct drawing *drawing = &target->drawing;
    char *command = spelling_of_command(arguments);
    double height = draw_write_sources(&target->folder, figure, drawing, command);
    free(command);
    char *trouble = NULL, *version = program_version("gnuplot", "gnuplot-nox", &trouble);
    if (version)
        trouble = draw_pictures(&target->folder, figure, drawing, 1);
    free(version);
    brief_commit_folder(&target->folder, arguments, "the figure");
    const char *folder = strcmp(target->folder_path, "./") == 0 ? "" : target->folder_path;
    if (trouble)
        console_give_up("wrote %s%s.csv and its script, but %s", folder, target->stem, trouble);
    if (drawing->style.height > 0 && height > drawing->style.height)
        console_note("the figure needs a height of %.3g in, so it has that; a smaller --font-size "
                     "would make it fit",
                     height / PIXELS_AN_INCH);
    if (figure->caption)
        console_note("%s", figure->caption);
    console_note("wrote %s%s.%s, with its .csv, .gp and .txt", folder, target->stem,
                 script_picture_extensions[__builtin_ctz(drawing->pictures)]);
}

static enum exit_code run(const struct arguments *arguments, struct inputs *inputs) {
    bool is_sweep = given(arguments, FLAG_X) || given(arguments, FLAG_Y);
    if (!arguments->operand && !is_sweep && given(arguments, FLAG_OUTPUT) &&
        output_format(arguments) == FORMAT_TABLE)
        console_refuse("plot needs a FIGURE, or --x and --y; `jumpbench plot` lists the figures");
    if (!arguments->operand && !is_sweep)
        return list_figures(arguments);
    for (enum flag_id flag = FLAG_FORMAT; flag <= FLAG_DIGITS; flag++)
        if (given(arguments, flag))
            arguments_refuse(
                arguments, flag,
                "is for the list of figures; a picture's kind comes from the end of --output");
    arguments_refuse_together(arguments, FLAG_TITLE, FLAG_NO_TITLE);
    brief_read_labels(arguments, inputs->catalog);
    struct target target = read_target(
        arguments, arguments->operand ? find_figure(arguments->operand)->name : "sweep");
    char *foreign = draw_find_foreign_file(target.folder_path, target.stem);
    if (foreign)
        console_refuse("the figure would replace %.300s, which no plot wrote; move it, or use "
                       "another --output",
                       foreign);
    brief_open_folder(&target.folder, target.folder_path, "the figure");
    struct figure figure;
    struct request request;
    struct traits traits = {0};
    if (arguments->operand)
        make_named_figure(&figure, &request, &target, arguments, inputs);
    else
        make_sweep_figure(&figure, &request, &traits, arguments, inputs);
    notes_tell(&request, arguments, inputs);
    figure_notes_tell_unused_words(&figure, arguments);
    if (given(arguments, FLAG_TITLE))
        figure.title = arguments->text[FLAG_TITLE];
    draw(&target, &figure, arguments);
    figure_free(&figure);
    series_columns_free(&traits);
    request_free(&request);
    free(target.folder_path);
    free(target.stem);
    return EXIT_DONE;
}

const struct command plot_command = {
    .name = "plot",
    .summary = "draw one figure, for a paper or a slide",
    .description =
        "Draws one of the report's figures, or with --x and --y any two columns of a sweep, with a "
        "curve for each combination of whatever else varies. The end of --output picks SVG, PNG or "
        "PDF, and the figure's CSV, gnuplot script and caption go beside it. With no figure it "
        "lists them.",
    .operand = "[FIGURE]",
    .scopes = RUN_SCOPES,
    .flags = FLAGS(RUN_FLAGS, BOUND_FLAGS, FLAG_WITHIN, TABLE_FLAGS, FLAG_X, FLAG_Y, FLAG_LOG,
                   STYLE_FLAGS),
    .use = FOR_PLOTTING,
    .everyday = FLAGS(FLAG_HEIGHT, FLAG_TIME, FLAG_INTEGRATOR, FLAG_SIZE, FLAG_UNIT, FLAG_OUTPUT),
    .examples =
        {{"For a column of a paper", "apex-error --size column --no-title --output apex-error.pdf"},
         {"The list of figures", ""},
         {"The error against drag, for a dark slide",
          "--x drag --y apex_error --drag 0:5:0.25 --size slide --theme dark --output drag.png"}},
    .run = run,
};
