// Times a command with hyperfine, from its version 1.12 to 2.
#ifndef REPORT_FILES_HYPERFINE_H
#define REPORT_FILES_HYPERFINE_H

#include "report/files/folder.h"

#define HYPERFINE_RUNS "5"

enum statistic {
    STATISTIC_MEAN,
    STATISTIC_STDDEV,
    STATISTIC_MEDIAN,
    STATISTIC_MIN,
    STATISTIC_MAX,
    STATISTIC_COUNT
};

// The command has a shell's quoting. Returns NULL, or else what went wrong, for the caller to free.
char *hyperfine_time(struct folder *folder, const char *command, double seconds[STATISTIC_COUNT]);

#endif
