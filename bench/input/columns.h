// Settles which column of a log holds the times, and what the others are.
#pragma once

#include "bench/input/shape.h"

// `header` is empty for a log that has none.
bool columns_assign(struct shape *shape, const struct cells *header, const struct cells *first_row,
                    const struct log_options *options, struct error *error);

// From 1, or 0 if the user's column is absent or a name.
size_t columns_number(const char *column);
