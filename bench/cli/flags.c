#include "bench/cli/flags.h"

#define CHOICES(...)                                                                               \
    .choices = (const char *const[]) {                                                             \
        __VA_ARGS__, NULL                                                                          \
    }

const char *const flags_section_titles[SECTION_COUNT] = {
    [SCOPE_JUMP] = "The jump (any two of height, time, velocity and gravity)",
    [SCOPE_LANDING] = "The landing",
    [SCOPE_LOOP] = "The game loop",
    [SCOPE_RULE] = "Your own loop, as a rule",
    [SCOPE_LAUNCH] = "The launch",
    [SCOPE_UNEVEN] = "Uneven frames",
    [SCOPE_HITCH] = "A hitch",
    [SCOPE_PACING] = "Clamps and fixed ticks",
    [SECTION_CHECKS] = "Checks",
    [SECTION_MENDING] = "Mending and tuning",
    [SECTION_OUTPUT] = "Output",
    [SECTION_FIGURES] = "Figures",
    [SECTION_RUNNING] = "Running",
    [SECTION_RARE] = "Rarely needed",
};

static const struct flag flags[FLAG_COUNT] = {
    [FLAG_INTEGRATOR] =
        {"integrator", "NAMES",
         "names from `list`, or the groups builtin, extra, gsl, engines, plugins, rules and all",
         .section = SCOPE_LOOP},
    [FLAG_PLUGIN] =
        {"plugin", "FILE",
         "load integrators from a shared object, which runs with your rights; repeatable",
         SCOPE_LOOP, .is_repeatable = true, .is_file = true},
    [FLAG_HZ] = {"hz", "RATES", "frame rates: 60, 30,60,144, 20:240, 20:240:5 or 10:1000:log50",
                 .section = SCOPE_LOOP},
    [FLAG_DT] = {"dt", "TIMES", "steps, in place of --hz: 0.02, 16.7ms, 1/60, or a list or range",
                 .section = SCOPE_LOOP},
    [FLAG_PRECISION] = {"precision", "LIST", "f64 or f32; default: each integrator's own",
                        SCOPE_LOOP, CHOICES("f64", "f32")},

    [FLAG_RULE] = {"rule", "FILE", "load a rule, named after its file; repeatable; - reads stdin",
                   SCOPE_RULE, .is_repeatable = true, .is_file = true},
    [FLAG_GAME] = {"game", "PATH",
                   "read the jump of a Unity or Godot project: its folder, or the player's script",
                   SCOPE_RULE, .is_file = true},
    [FLAG_BUTTON] = {"button", "NAME",
                     "the action or key that is the game's jump, where that cannot be told",
                     .section = SCOPE_RULE},
    [FLAG_STEP] = {"step", "TEXT", "a rule typed here, named step: 'v -= g*dt; y += v*dt'",
                   .section = SCOPE_RULE},
    [FLAG_SET] = {"set", "NAME=VALUES", "replace a constant of a rule or engine; repeatable",
                  SCOPE_RULE, .is_repeatable = true},

    [FLAG_CORRECTION] =
        {"correction", "LIST",
         "launch with u + c*g*dt: none (c = 0), half-step (1/2), full-step (1), "
         "matched (the method's lag), or any number c; or with u/(1 - k*dt): undamped",
         SCOPE_LAUNCH, CHOICES("none", "half-step", "full-step", "matched", "undamped")},

    [FLAG_TRIALS] = {"trials", "N",
                     "jumps at each rate (default 100), or the most to take from a log",
                     .section = SCOPE_UNEVEN},
    [FLAG_SEED] = {"seed", "S", "picks the random cases; default 0", .section = SCOPE_UNEVEN},
    [FLAG_FRAMES] = {"frames", "FILE",
                     "replay a frame-time log, with a jump from each frame; - reads stdin",
                     SCOPE_UNEVEN, .is_file = true},
    [FLAG_PROCESS] = {"process", "NAME", "the game in a log of several processes, by name or id",
                      .section = SCOPE_UNEVEN},
    [FLAG_FRAMES_COLUMN] = {"frames-column", "NAME",
                            "the log's column of times, by name or by number from 1",
                            .section = SECTION_RARE},
    [FLAG_FRAMES_UNIT] = {"frames-unit", "UNIT", "the log's unit: s, ms, us or ns", SECTION_RARE,
                          CHOICES("s", "ms", "us", "ns")},
    [FLAG_FRAMES_KIND] = {"frames-kind", "KIND", "what the column holds: deltas or timestamps",
                          SECTION_RARE, CHOICES("deltas", "timestamps")},
    [FLAG_TRIAL] = {"trial", "K", "start at this trial of a sweep; default 0",
                    .section = SCOPE_UNEVEN},

    [FLAG_JUMPS] =
        {"jumps", "FILE",
         "a sheet with a named jump in each row, in columns named like the flags; - reads stdin",
         SECTION_CHECKS, .is_file = true},
    [FLAG_MIN_APEX] = {"min-apex", "A", "the ledge: a run that peaks below it is a miss",
                       .section = SECTION_CHECKS},
    [FLAG_MAX_APEX] = {"max-apex", "B", "the ceiling: a run that peaks above it is a miss",
                       .section = SECTION_CHECKS},
    [FLAG_MIN_DISTANCE] = {"min-distance", "D", "the gap: a run that lands short of it is a miss",
                           .section = SECTION_CHECKS},
    [FLAG_MAX_DISTANCE] = {"max-distance", "D",
                           "a gap that must not be cleared: a run that lands beyond it is a miss",
                           .section = SECTION_CHECKS},
    [FLAG_WITHIN] = {"within", "E",
                     "the allowed apex error, as a length or a share; 1% where one is needed",
                     .section = SECTION_CHECKS},

    [FLAG_SEEN] = {"seen", "HZ=H,...",
                   "heights that you measured, in place of a loop: 30=18.3,60=9.2",
                   .section = SECTION_MENDING},
    [FLAG_MENDED] = {"mended", "FILE", "write the mended rule here", SECTION_MENDING,
                     .is_file = true},
    [FLAG_PATCH] = {"patch", "FILE",
                    "write the mend here as a unified diff, for patch or git apply",
                    SECTION_MENDING, .is_file = true},
    [FLAG_RESULT] = {"result", "FILE",
                     "write all that was found here as JSON, with any notes and error",
                     SECTION_OUTPUT, .is_file = true},
    [FLAG_FROM] = {"from", "NAME@HZ", "keep the arc that this integrator made at this rate",
                   .section = SECTION_MENDING},
    [FLAG_VARY] = {"vary", "NAME", "move this constant of a rule until it reaches --height",
                   .section = SECTION_MENDING},

    [FLAG_LANGUAGE] = {"language", "NAME",
                       "print code to paste: c, csharp, gdscript or javascript; default: a rule",
                       SECTION_OUTPUT, CHOICES("rule", "c", "csharp", "gdscript", "javascript")},
    [FLAG_EACH_STEP] = {"each-step", NULL,
                        "a row for each rate, with its error and the order since the one before",
                        .section = SECTION_OUTPUT},
    [FLAG_DIGITS] = {"digits", "N", "significant digits, in any format but CSV and JSON",
                     .section = SECTION_OUTPUT},
    [FLAG_CONSTANTS] = {"constants", NULL,
                        "list a rule's constants and their values, in place of its text",
                        .section = SECTION_OUTPUT},
    [FLAG_SUMMARY] = {"summary", NULL, "one row over all steps and trials",
                      .section = SECTION_OUTPUT},
    [FLAG_ACROSS] = {"across", "RATE",
                     "hz or dt: put the rates in columns, whose cells hold --columns",
                     SECTION_OUTPUT, CHOICES("hz", "dt")},
    [FLAG_FORMAT] = {"format", "FORMAT",
                     "table, csv, json, markdown or latex, and in check junit; default: by the "
                     "file's extension",
                     SECTION_OUTPUT, CHOICES("table", "csv", "json", "markdown", "latex", "junit")},
    [FLAG_COLUMNS] = {"columns", "NAMES", "the columns to show, in this order",
                      .section = SECTION_OUTPUT},
    [FLAG_OUTPUT] = {"output", "PATH", "write here, whole or not at all", SECTION_OUTPUT,
                     .is_file = true},

    [FLAG_X] = {"x", "COLUMN", "draw a sweep, with this column across", .section = SECTION_FIGURES},
    [FLAG_Y] = {"y", "COLUMN", "and this one up", .section = SECTION_FIGURES},
    [FLAG_LOG] = {"log", "AXES", "log axes for those: x, y or x,y", SECTION_FIGURES,
                  CHOICES("x", "y")},
    [FLAG_FIGURES] = {"figures", "LIST", "draw png or pdf files too, beside the svg",
                      SECTION_FIGURES, CHOICES("svg", "png", "pdf")},
    [FLAG_SIZE] = {"size", "SIZE",
                   "web (the default), column, page, slide, or a width and perhaps a height in in, "
                   "cm, mm, pt or px: 12cm or 6x4in",
                   SECTION_FIGURES, CHOICES("web", "column", "page", "slide")},
    [FLAG_FONT_SIZE] = {"font-size", "PT", "the size of a figure's text, in points",
                        .section = SECTION_FIGURES},
    [FLAG_THEME] = {"theme", "THEME", "light or dark; without it a page follows its reader",
                    SECTION_FIGURES, CHOICES("light", "dark")},
    [FLAG_TITLE] = {"title", "TEXT", "the heading of the page, or of the figure",
                    .section = SECTION_FIGURES},
    [FLAG_NO_TITLE] = {"no-title", NULL, "leave the titles out of figures",
                       .section = SECTION_FIGURES},

    [FLAG_LABEL] = {"label", "NAME=TEXT",
                    "your own name for an integrator, in keys and captions; repeatable",
                    SECTION_FIGURES, .is_repeatable = true},
    [FLAG_UNIT] = {"unit", "TEXT", "the unit of length, for the axes: m or px",
                   .section = SECTION_FIGURES},

    [FLAG_REPEATS] = {"repeats", "N", "timed samples of each integrator; default 21",
                      .section = SECTION_RUNNING},
    [FLAG_THREADS] = {"threads", "N", "the most threads to use; default: all cores",
                      .section = SECTION_RARE},
    [FLAG_LANES] = {"lanes", "PATH",
                    "auto, scalar, portable, avx2 or avx512; every one gives the same results",
                    SECTION_RARE, CHOICES("auto", "scalar", "portable", "avx2", "avx512")},
};

struct flag flags_get(enum flag_id id) {
    if ((int)id >= SETTING_COUNT)
        return flags[id];
    const struct setting *setting = &setting_table[id];
    return (struct flag){setting->name, setting->symbol, setting->help,
                         .section = id == FLAG_GROUND ? SECTION_RARE : (int)setting->scope};
}

enum quantity flags_quantity(enum flag_id id) {
    if ((int)id < SETTING_COUNT)
        return setting_table[id].quantity;
    if (id == FLAG_HZ)
        return RATE;
    return id == FLAG_DT ? DURATION : PLAIN_NUMBER;
}
