#include "bench/cli/commands/brief.h"

#include "bench/base/text.h"
#include "bench/cli/console.h"
#include "bench/cli/spelling.h"

#include <ctype.h>
#include <string.h>

#define MIN_WIDTH_EMS 18
#define MAX_INCHES 60
#define MIN_POINTS 4
#define MAX_POINTS 72
#define LONGEST_OWN_LABEL 48 // bytes, which leaves a key room for a correction

const struct request_options brief_request_options = {.rates = CHOICE_RATES,
                                                      .adds_jitter = true,
                                                      .rates_beside_log = true,
                                                      .has_tolerance_list = true};

// Returns where it ends, or NULL. Without a unit, `pixels` is left as it is.
static const char *scan_length(const char *text, double *length, double *pixels) {
    static const struct {
        const char *name;
        double inches;
    } units[] = {{"in", 1},
                 {"cm", 1 / 2.54},
                 {"mm", 1 / 25.4},
                 {"pt", 1 / 72.0},
                 {"px", 1 / PIXELS_AN_INCH}};
    const char *end = values_scan_decimal(text, length);
    for (size_t i = 0; end && i < COUNT_OF(units); i++) {
        if (strncasecmp(end, units[i].name, 2) == 0) {
            *pixels = units[i].inches * PIXELS_AN_INCH;
            return end + 2;
        }
    }
    return end;
}

// Its text is that of the named size which is nearest in width.
static struct figure_style read_lengths(const struct arguments *arguments) {
    double width = 0, height = 0, width_unit = 0, height_unit = 0;
    const char *end = scan_length(arguments->text[FLAG_SIZE], &width, &width_unit);
    bool has_height = end && *end && strchr("xX,", *end);
    if (has_height)
        end = scan_length(end + 1, &height, &height_unit);
    width *= width_unit > 0 ? width_unit : height_unit;
    height *= height_unit > 0 ? height_unit : width_unit;
    if (!end || *end || !(width > 0) || (has_height && !(height > 0)))
        arguments_refuse(arguments, FLAG_SIZE,
                         "write a width and perhaps a height with their unit, in, cm, mm, pt or "
                         "px, as in 12cm or 6x4in");
    if (fmax(width, height) > MAX_INCHES * PIXELS_AN_INCH)
        arguments_refuse(arguments, FLAG_SIZE, "the limit is %d in", MAX_INCHES);
    struct figure_style style = style_of_size(SIZE_SLIDE);
    if (width < 5 * PIXELS_AN_INCH)
        style = style_of_size(SIZE_COLUMN);
    else if (width < 8 * PIXELS_AN_INCH)
        style = style_of_size(SIZE_PAGE);
    else if (width < 12 * PIXELS_AN_INCH)
        style = style_of_size(SIZE_WEB);
    style.width = width;
    style.height = height;
    if (strcasestr(arguments->text[FLAG_SIZE], "px"))
        style.png_scale = 1;
    return style;
}

struct figure_style brief_read_style(const struct arguments *arguments) {
    const char *size = arguments->text[FLAG_SIZE], *font = arguments->text[FLAG_FONT_SIZE];
    bool is_length = size && !isalpha((unsigned char)*size);
    struct figure_style style =
        is_length ? read_lengths(arguments)
                  : style_of_size((enum size)arguments_choice(arguments, FLAG_SIZE, SIZE_WEB));
    double points = style.font_size / PIXELS_A_POINT, unit = PIXELS_A_POINT;
    const char *end = font ? scan_length(font, &points, &unit) : "";
    style.font_size = points * unit;
    if (!end || *end || style.font_size < MIN_POINTS * PIXELS_A_POINT ||
        style.font_size > MAX_POINTS * PIXELS_A_POINT)
        arguments_refuse(arguments, FLAG_FONT_SIZE, "must be from %d to %d points", MIN_POINTS,
                         MAX_POINTS);
    if (style.width < MIN_WIDTH_EMS * style.font_size)
        arguments_refuse(
            arguments, font ? FLAG_FONT_SIZE : FLAG_SIZE,
            "text of %.3g pt needs a figure at least %.3g in wide; change --size or --font-size",
            style.font_size / PIXELS_A_POINT, MIN_WIDTH_EMS * style.font_size / PIXELS_AN_INCH);
    style.is_dark = arguments_choice(arguments, FLAG_THEME, 0) == 1;
    style.has_title = !given(arguments, FLAG_NO_TITLE);
    return style;
}

static void read_label(const struct arguments *arguments, struct catalog *catalog) {
    const char *typed = arguments->text[FLAG_LABEL], *equals = strchr(typed, '=');
    if (!equals || !equals[1])
        arguments_refuse(arguments, FLAG_LABEL,
                         "write an integrator's name and your own, as in rk4='Runge–Kutta'");
    char *name = text_create("%.*s", (int)(equals - typed), typed);
    const struct integrator *found = catalog_find(catalog, text_trim(name));
    free(name);
    if (!found)
        arguments_refuse(arguments, FLAG_LABEL,
                         "no integrator has that name; `jumpbench list` shows them all");
    if (strlen(equals + 1) > LONGEST_OWN_LABEL)
        arguments_refuse(arguments, FLAG_LABEL, "the limit for a label is %d bytes",
                         LONGEST_OWN_LABEL);
    for (const struct repeated *other = arguments->repeated; other->text != typed; other++)
        if (other->flag == FLAG_LABEL && strcmp(strchr(other->text, '='), equals) == 0)
            arguments_refuse(arguments, FLAG_LABEL, "that label is given twice");
    ((struct integrator *)found)->label = equals + 1;
}

void brief_read_labels(const struct arguments *arguments, struct catalog *catalog) {
    struct arguments one = *arguments;
    for (size_t i = 0; i < arguments->repeated_count; i++) {
        one.text[FLAG_LABEL] = arguments->repeated[i].text;
        if (arguments->repeated[i].flag == FLAG_LABEL)
            read_label(&one, catalog);
    }
    if (given(arguments, FLAG_UNIT) &&
        (!*arguments->text[FLAG_UNIT] || strlen(arguments->text[FLAG_UNIT]) > LONGEST_OWN_LABEL))
        arguments_refuse(arguments, FLAG_UNIT, "give from 1 to %d bytes, as in m",
                         LONGEST_OWN_LABEL);
}

static char *spell_sweep(const struct brief *brief, const struct plan *plan) {
    return spelling_of_sweep(plan, brief->front_end);
}

static char *spell_tip(const struct brief *brief, const struct tip *tip) {
    return spelling_of_tip(tip, brief->front_end);
}

struct brief brief_of(const struct request *request, const struct arguments *arguments,
                      const struct inputs *inputs, struct figure_style style) {
    return (struct brief){
        .plan = &request->plan,
        .catalog = inputs->catalog,
        .bounds = request->bounds,
        .tolerance = request->tolerance,
        .trials = given(arguments, FLAG_TRIALS) ? request->jitter_trials : 0,
        .gsl_tolerances = &request->gsl_tolerances,
        .drag_given = given(arguments, FLAG_DRAG) || given(arguments, FLAG_QUADRATIC_DRAG),
        .corrections_given = given(arguments, FLAG_CORRECTION) || given(arguments, FLAG_LAUNCH),
        .integrators_given = given(arguments, FLAG_INTEGRATOR) || arguments_have_rule(arguments),
        .theme_given = given(arguments, FLAG_THEME),
        .title = arguments->text[FLAG_TITLE],
        .unit = arguments->text[FLAG_UNIT],
        .log_description = inputs->log.description,
        .log_warning = inputs->log.warning,
        .style = style,
        .spell_sweep = spell_sweep,
        .spell_tip = spell_tip,
        .spell_settings = console_spell_flags,
        .front_end = arguments};
}

static _Noreturn void fail_to_write(const struct folder *folder, const char *what) {
    console_give_up("cannot write %s in %s: %s", what, folder->path, strerror(folder->error));
}

void brief_open_folder(struct folder *folder, const char *path, const char *what) {
    if (!folder_open(folder, path))
        fail_to_write(folder, what);
}

static bool would_replace(const void *folder, const char *path) {
    return folder_would_replace(folder, path);
}

void brief_commit_folder(struct folder *folder, const struct arguments *arguments,
                         const char *what) {
    console_unwatch();
    enum flag_id input = inputs_find(arguments, would_replace, folder);
    if (input != FLAG_COUNT)
        arguments_refuse(arguments, input, "%s would replace it; move it, or use another --output",
                         what);
    if (!folder_commit(folder))
        fail_to_write(folder, what);
}
