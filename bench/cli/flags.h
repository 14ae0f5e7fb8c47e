// Every flag, once: parsing, help, the man page and completion all read this table. A setting's
// flag comes from its row in the table of settings, and has the same number.
#pragma once

#include "bench/core/model/settings.h"

enum flag_id {
#define SETTING(id, ...) FLAG_##id,
#include "bench/core/model/settings.def"
#undef SETTING
    FLAG_INTEGRATOR,
    FLAG_PLUGIN,
    FLAG_HZ,
    FLAG_DT,
    FLAG_PRECISION,
    FLAG_RULE,
    FLAG_GAME,
    FLAG_BUTTON,
    FLAG_STEP,
    FLAG_SET,
    FLAG_CORRECTION,
    FLAG_TRIALS,
    FLAG_SEED,
    FLAG_FRAMES,
    FLAG_PROCESS,
    FLAG_FRAMES_COLUMN,
    FLAG_FRAMES_UNIT,
    FLAG_FRAMES_KIND,
    FLAG_TRIAL,
    FLAG_JUMPS,
    FLAG_MIN_APEX, // these five are in the order of `enum bound`
    FLAG_MAX_APEX,
    FLAG_MIN_DISTANCE,
    FLAG_MAX_DISTANCE,
    FLAG_WITHIN,
    FLAG_SEEN,
    FLAG_MENDED,
    FLAG_PATCH,
    FLAG_FROM,
    FLAG_VARY,
    FLAG_RESULT,
    FLAG_LANGUAGE,
    FLAG_EACH_STEP,
    FLAG_CONSTANTS,
    FLAG_SUMMARY,
    FLAG_ACROSS,
    FLAG_FORMAT,
    FLAG_COLUMNS,
    FLAG_DIGITS,
    FLAG_OUTPUT,
    FLAG_X,
    FLAG_Y,
    FLAG_LOG,
    FLAG_FIGURES,
    FLAG_SIZE,
    FLAG_FONT_SIZE,
    FLAG_THEME,
    FLAG_TITLE,
    FLAG_NO_TITLE,
    FLAG_LABEL,
    FLAG_UNIT,
    FLAG_REPEATS,
    FLAG_THREADS,
    FLAG_LANES,
    FLAG_COUNT
};

// The headings of help. The first are the scopes of settings.
enum section {
    SECTION_CHECKS = SCOPE_COUNT,
    SECTION_MENDING,
    SECTION_OUTPUT,
    SECTION_FIGURES,
    SECTION_RUNNING,
    SECTION_RARE,
    SECTION_COUNT
};

extern const char *const flags_section_titles[SECTION_COUNT];

struct flag {
    const char *name;   // without its dashes
    const char *symbol; // what help calls the value; NULL for a switch
    const char *help;
    int section;
    bool is_repeatable, is_file;
    const char *const *choices; // ends with NULL, in the order of the matching enum
};

struct flag flags_get(enum flag_id id);
// Of a flag that takes numbers.
enum quantity flags_quantity(enum flag_id id);

// The flags of a command, beyond the settings of its scopes.
#define FLAGS(...)                                                                                 \
    (const enum flag_id[]) {                                                                       \
        __VA_ARGS__, FLAG_COUNT                                                                    \
    }
#define SCOPE(name) (1U << SCOPE_##name)

#define SELECTION_FLAGS FLAG_INTEGRATOR, FLAG_PLUGIN, FLAG_RULE, FLAG_GAME, FLAG_BUTTON, FLAG_STEP
#define LOOP_SCOPES (SCOPE(JUMP) | SCOPE(LOOP) | SCOPE(RULE))
#define LOOP_FLAGS SELECTION_FLAGS, FLAG_HZ, FLAG_DT, FLAG_PRECISION, FLAG_SET, FLAG_THREADS
#define RUN_SCOPES (LOOP_SCOPES | SCOPE(LANDING) | SCOPE(LAUNCH) | SCOPE(UNEVEN) | SCOPE(PACING))
#define LOG_FLAGS FLAG_FRAMES, FLAG_PROCESS, FLAG_FRAMES_COLUMN, FLAG_FRAMES_UNIT, FLAG_FRAMES_KIND
#define RUN_FLAGS LOOP_FLAGS, FLAG_CORRECTION, FLAG_TRIALS, FLAG_SEED, LOG_FLAGS, FLAG_LANES
#define BOUND_FLAGS FLAG_MIN_APEX, FLAG_MAX_APEX, FLAG_MIN_DISTANCE, FLAG_MAX_DISTANCE
#define TABLE_FLAGS FLAG_FORMAT, FLAG_COLUMNS, FLAG_DIGITS, FLAG_OUTPUT
#define STYLE_FLAGS                                                                                \
    FLAG_SIZE, FLAG_FONT_SIZE, FLAG_THEME, FLAG_TITLE, FLAG_NO_TITLE, FLAG_LABEL, FLAG_UNIT
