// Times commands with hyperfine, from its version 1.12 to 2.
#pragma once

#include "report/files/folder.h"

// In one start of hyperfine, which takes as long as a few runs. More might not fit its command
// line.
#define MAX_TIMED_COMMANDS 16

enum statistic {
    STATISTIC_MEAN,
    STATISTIC_STDDEV,
    STATISTIC_MEDIAN,
    STATISTIC_MIN,
    STATISTIC_MAX,
    STATISTIC_COUNT
};

struct timed_command {
    char *command; // with a shell's quoting
    double seconds[STATISTIC_COUNT];
};

// Returns NULL, or else what went wrong, for the caller to free.
char *hyperfine_time(struct folder *folder, struct timed_command *const *commands, size_t count,
                     int runs);
