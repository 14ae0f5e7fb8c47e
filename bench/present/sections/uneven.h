// The loops that the report runs on uneven frames.
#pragma once

#include "bench/present/sections/context.h"

// The frames alone, with no loop run on them.
struct uneven uneven_set_up(const struct context *context);
const struct uneven *uneven_measure(struct context *context);
