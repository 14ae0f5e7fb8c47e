// Reads --jumps: each row of the sheet is the command line again, with its cells for flags.
#ifndef BENCH_CLI_JUMP_SHEET_H
#define BENCH_CLI_JUMP_SHEET_H

#include "bench/cli/request.h"

struct jump_sheet {
    struct request *requests;
    char **names;
    size_t count;
    struct {
        char **items;
        size_t count, capacity;
    } notes; // on what was ignored or is in doubt
};

void jump_sheet_read(struct jump_sheet *jumps, const struct arguments *arguments,
                     struct inputs *inputs, const struct request_options *options);
void jump_sheet_free(struct jump_sheet *jumps);

#endif
