// Works out from a log's first lines where its rows start, and how they are divided.
#pragma once

#include "bench/input/names.h"
#include "bench/input/records.h"

struct shape {
    size_t first_row; // in the opening
    char delimiter;
    size_t named_columns; // 0 without a header

    size_t time_column;
    char *time_name; // or NULL
    struct meaning time_meaning;
    size_t column_of[NO_ROLE]; // NO_COLUMN where there is none
    bool has_numeric_process;  // a column of that name was left out, as it may hold timings
};

// Free `time_name` even on failure.
bool shape_find(struct shape *shape, const struct opening *opening,
                const struct log_options *options, struct error *error);
