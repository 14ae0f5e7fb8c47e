// Reads a frame-time log in the form that its tool left it. docs/uneven-frames.md has the rules.
#pragma once

#include "bench/base/progress.h"
#include "bench/base/values.h"

#include <stdio.h>

enum log_unit { SECONDS, MILLISECONDS, MICROSECONDS, NANOSECONDS, UNKNOWN_UNIT };
enum log_kind { DELTAS, TIMESTAMPS, UNKNOWN_KIND };

// How messages name each option.
#define PROCESS_OPTION SETTING_MARK "process"
#define COLUMN_OPTION SETTING_MARK "frames-column"
#define UNIT_OPTION SETTING_MARK "frames-unit"
#define KIND_OPTION SETTING_MARK "frames-kind"

// What the user has settled. The rest is worked out, or refused.
struct log_options {
    const char *process, *column;
    enum log_unit unit;
    enum log_kind kind;
    struct progress progress;
};

struct frame_log {
    struct values frames; // in seconds
    char *description;    // one line on what was read
    char *warning;        // or NULL
};

// Free the log even on failure.
bool frame_log_read(struct frame_log *log, FILE *in, const struct log_options *options,
                    struct error *error);
void frame_log_free(struct frame_log *log);
