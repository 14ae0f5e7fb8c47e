#include "bench/cli/flags.h"

#include <stddef.h>

#define CHOICES(...)                                                                               \
    (const char *const[]) {                                                                        \
        __VA_ARGS__, NULL                                                                          \
    }

const struct flag flags[FLAG_COUNT] = {
    [FLAG_HEIGHT] = {"height", "H", .help = "the wanted height of the apex",
                     .section = "The jump (any two of height, time, velocity and gravity)"},
    [FLAG_TIME] = {"time", "T", .help = "the time to the apex: 0.4 or 400ms"},
    [FLAG_VELOCITY] = {"velocity", "U", .help = "the launch velocity, with either engine's sign"},
    [FLAG_GRAVITY] = {"gravity", "G", .help = "gravity, with either engine's sign"},
    [FLAG_APEX_DISTANCE] =
        {"apex-distance", "X",
         .help = "the lateral distance to the apex; with --speed, it stands for --time"},
    [FLAG_SPEED] = {"speed", "S", .help = "the lateral speed"},
    [FLAG_DRAG] = {"drag", "K", .help = "linear drag: adds -K*v to the acceleration"},
    [FLAG_QUADRATIC_DRAG] = {"quadratic-drag", "Q", .help = "adds -Q*v*|v| to the acceleration"},
    [FLAG_FALL_GRAVITY] = {"fall-gravity", "M", .help = "multiplies gravity on the way down"},

    [FLAG_INTEGRATOR] =
        {"integrator", "NAMES",
         .help = "names from `list`, or the groups builtin, gsl, engines, plugins and all",
         .section = "The game loop"},
    [FLAG_PLUGIN] = {"plugin", "FILE",
                     .help = "load integrators from a shared object, which runs with your rights; "
                             "repeatable"},
    [FLAG_HZ] = {"hz", "RATES",
                 .help = "frame rates: 60, 30,60,144, 20:240, 20:240:5 or 10:1000:log50"},
    [FLAG_DT] = {"dt", "TIMES",
                 .help = "steps, in place of --hz: 0.02, 16.7ms, 1/60, or a list or range"},
    [FLAG_PRECISION] = {"precision", "LIST", .help = "f64 or f32; default: each integrator's own",
                        CHOICES("f64", "f32")},
    [FLAG_GROUND] = {"ground", "Y",
                     .help = "launch from this height, to show rounding far from the origin"},
    [FLAG_GSL_TOLERANCE] = {"gsl-tolerance", "E",
                            .help =
                                "GSL's steppers subdivide each frame to this absolute tolerance"},
    [FLAG_CORRECTION] =
        {"correction", "LIST",
         .help = "launch with u + c*g*dt: none (c = 0), half-step (1/2), full-step (1) or "
                 "matched (the method's lag)",
         CHOICES("none", "half-step", "full-step", "matched")},
    [FLAG_CORRECTION_DT] =
        {"correction-dt", "D",
         .help = "the dt that the correction bakes in; default: the first step taken"},
    [FLAG_LAUNCH] = {"launch", "V", .help = "a shipped launch velocity, in place of a correction"},

    [FLAG_JITTER] = {"jitter", "F", .help = "each frame is uniform in dt*(1 +- F): 0.2 or 20%",
                     .section = "Uneven frames"},
    [FLAG_TRIALS] = {"trials", "N",
                     .help = "jumps at each rate (default 100), or the most to take from a log"},
    [FLAG_SEED] = {"seed", "S", .help = "picks the random cases; default 0"},
    [FLAG_FRAMES] = {"frames", "FILE",
                     .help = "replay a frame-time log, with a jump from each frame; - reads stdin"},
    [FLAG_PROCESS] = {"process", "NAME",
                      .help = "the game in a log of several processes, by name or id"},
    [FLAG_FRAMES_COLUMN] = {"frames-column", "NAME",
                            .help = "the log's column of times, by name or by number from 1"},
    [FLAG_FRAMES_UNIT] = {"frames-unit", "UNIT", .help = "the log's unit: s, ms or us",
                          CHOICES("s", "ms", "us")},
    [FLAG_FRAMES_KIND] = {"frames-kind", "KIND",
                          .help = "what the column holds: deltas or timestamps",
                          CHOICES("deltas", "timestamps")},
    [FLAG_MAX_DT] = {"max-dt", "D", .help = "the game clamps longer frames to this"},
    [FLAG_TICK] = {"tick", "HZ",
                   .help = "frames feed an accumulator, which steps at this fixed rate"},
    [FLAG_TRIAL] = {"trial", "K", .help = "start at this trial of a sweep; default 0"},

    [FLAG_MIN_APEX] = {"min-apex", "A", .help = "the ledge: a run that peaks below it is a miss",
                       .section = "Checks"},
    [FLAG_MAX_APEX] = {"max-apex", "B", .help = "the ceiling: a run that peaks above it is a miss"},
    [FLAG_WITHIN] = {"within", "E",
                     .help = "the allowed apex error, as a length or a share; default 1%"},

    [FLAG_SUMMARY] = {"summary", NULL, .help = "one row over all steps and trials",
                      .section = "Output"},
    [FLAG_FORMAT] = {"format", "FORMAT",
                     .help = "table, csv or json; default: by the file's extension",
                     CHOICES("table", "csv", "json")},
    [FLAG_OUTPUT] = {"output", "PATH", .help = "write here, whole or not at all"},
    [FLAG_FIGURES] = {"figures", "LIST", .help = "draw png or pdf files too, beside the svg",
                      CHOICES("svg", "png", "pdf")},
    [FLAG_TITLE] = {"title", "TEXT", .help = "the page's heading"},

    [FLAG_REPEATS] = {"repeats", "N", .help = "timed samples of each integrator; default 21",
                      .section = "Running"},
    [FLAG_THREADS] = {"threads", "N", .help = "the most threads to use; default: all cores"},
    [FLAG_LANES] = {"lanes", "PATH",
                    .help = "auto, scalar, portable or avx2; every one gives the same results",
                    CHOICES("auto", "scalar", "portable", "avx2")},
};
