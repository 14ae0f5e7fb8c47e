// The columns of `check`: a row for each jump, loop and bound.
#pragma once

#include "bench/core/study/requirement.h"
#include "report/format/table.h"

struct layout rulings_layout(struct requirements requirements, enum format format);
void rulings_write(FILE *out, const struct layout *layout, const struct rulings *rulings);
