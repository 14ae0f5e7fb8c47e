// Names each flag that a figure leaves out.
#pragma once

#include "bench/cli/arguments.h"
#include "bench/present/sections/figures.h"

void figure_notes_tell(const struct context *context, const struct figure_maker *maker,
                       const struct arguments *arguments);
