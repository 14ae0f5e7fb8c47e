// Reads --jumps: each row of the sheet is the command line again, with its cells for flags.
#pragma once

#include "bench/cli/request.h"
#include "bench/core/study/requirement.h"

struct jump_sheet {
    struct request *requests;
    char **names;
    size_t count;
    struct {
        char **items;
        size_t count, capacity;
    } notes; // on what was ignored or is in doubt
};

// Without --jumps, the command line is a sheet of one jump, which has no name.
void jump_sheet_read(struct jump_sheet *jumps, const struct arguments *arguments,
                     struct inputs *inputs, const struct request_options *options);
bool jump_sheet_has_bounds(const struct jump_sheet *jumps);
// The tolerance is a bound if it was given, or if no jump has another. Free `items` afterwards.
struct requirements jump_sheet_requirements(const struct jump_sheet *jumps,
                                            const struct arguments *arguments);
void jump_sheet_tell_notes(const struct jump_sheet *jumps, const struct arguments *arguments,
                           const struct inputs *inputs);
void jump_sheet_free(struct jump_sheet *jumps);
